#pragma once

#include <QObject>
#include <QString>
#include <optional>
#include <string>
#include <vector>

namespace bochner {

class MainWindow;

/// Copies and opens links to what the window shows. It adds its commands to the Export menu.
class Links : public QObject {
  Q_OBJECT

 public:
  /// `site` is the address at which the program is served.
  Links(MainWindow& window, QString site);

  /// Replaces the work in the background; a fault is the workspace's problem.
  void open(const QString& fragment);

 signals:
  /// A link to the whole window has been copied.
  void copied(const QString& fragment);

 private:
  void copy(const std::optional<std::vector<std::string>>& controls);
  void askForControls();

  MainWindow& window_;
  QString site_;
};

}  // namespace bochner
