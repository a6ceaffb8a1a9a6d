#pragma once

#include <QString>
#include <QStringList>
#include <optional>

namespace bochner {

class Links;
class MainWindow;
class Recovery;

/// How the user came to the page. site/page.js passes it as the program's arguments.
struct Visit {
  QString site;
  QString fragment;
  QString lesson;  ///< A bundled lesson's id, or the path of a lesson's file.
  std::optional<std::size_t> step;
  QString slide;  ///< What the student had made of that step, as the fragment of a link.
  bool reloaded = false;
};

Visit visitOf(const QStringList& arguments);

/// Opens what the address names or, after a reload, what the user was working on.
void openVisit(MainWindow& window, Links& links, const Recovery& recovery, const Visit& visit);

/// From now on, tells the page what a reload must return to, beside the work that Recovery keeps.
void prepareForReload(MainWindow& window);

}  // namespace bochner
