#include "ui/shell/preferences.h"

#include <QApplication>
#include <QScreen>
#include <QSettings>
#include <algorithm>

#include "ui/state/workspace.h"

namespace bochner {

void useLegibleType() {
  QFont font = QApplication::font();
  const bool tall = QApplication::primaryScreen()->size().height() >= 1050;
  font.setPointSizeF(std::max(font.pointSizeF(), tall ? 11.0 : 10.0));
  QApplication::setFont(font);
}

void rememberTheme(Workspace& workspace) {
  static constexpr const char* kDarkKey = "dark";
  const bool wasDark = QSettings().value(kDarkKey).toBool();
  workspace.changeAppearance([&](Appearance& appearance) { appearance.dark = wasDark; });
  QObject::connect(&workspace, &Workspace::appearanceChanged, &workspace,
                   [&workspace, dark = wasDark]() mutable {
                     if (std::exchange(dark, workspace.appearance().dark) != dark)
                       QSettings().setValue(kDarkKey, dark);
                   });
}

}  // namespace bochner
