#include "ui/plot/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>

#include "core/features/family_table.h"

namespace bochner {
namespace {

constexpr std::array<QRgb, 10> kClassColours{0x0072b2, 0xe08a00, 0x882255, 0x8c9a1c, 0x56b4e9,
                                             0xc8401e, 0x5b45b0, 0x8a6238, 0x2aa198, 0x7f8691};

QColor mix(const QColor& from, const QColor& to, double share) {
  const auto channel = [share](float a, float b) {
    return static_cast<float>(a + share * (b - a));
  };
  return QColor::fromRgbF(channel(from.redF(), to.redF()), channel(from.greenF(), to.greenF()),
                          channel(from.blueF(), to.blueF()));
}

QColor along(std::span<const QColor> stops, double fraction) {
  const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  return mix(stops[below], stops[below + 1], position - static_cast<double>(below));
}

/// Fusion, but a click on a slider's track moves its handle there, and boxes show on a dark theme.
class Style : public QProxyStyle {
 public:
  Style() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const bool box = element == PE_IndicatorCheckBox || element == PE_FrameLineEdit;
    const bool round = element == PE_IndicatorRadioButton;
    if (!(box || round) || option->palette.base().color().lightness() > 128 ||
        (box && option->state.testFlag(State_HasFocus)))
      return;
    painter->save();
    painter->setPen(option->palette.placeholderText().color().darker(140));
    painter->setBrush(Qt::NoBrush);
    painter->setRenderHint(QPainter::Antialiasing, round);
    round ? painter->drawEllipse(QRectF(option->rect).adjusted(1, 1, -1, -1))
          : painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    if (round && option->state.testFlag(State_On)) {
      painter->setBrush(option->palette.text());
      painter->drawEllipse(QRectF(option->rect).adjusted(4, 4, -4, -4));
    }
    painter->restore();
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* returnData) const override {
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
    return QProxyStyle::styleHint(hint, option, widget, returnData);
  }
};

constexpr const char* kStyleSheet = R"(
QLabel[role="heading"], QToolButton[role="heading"] { color: @muted; font-weight: bold; border: none; }
QToolButton[role="heading"]:focus { color: @accent; }
QLabel[role="question"] { color: @accent; }
QLabel[role="warning"] { color: @alert; font-weight: bold; }
QLabel[role="note"] { color: @muted; }
QFrame[role="banner"] { background: @wash; border-bottom: 1px solid @alert; }
QFrame[role="card"] { background: @paper; border: 1px solid @border; border-radius: 6px; }
QFrame[role="welcome"] { background: @tint; }
QToolButton[role="page"] { padding: 2px 5px; border: 1px solid transparent; border-radius: 4px; }
QToolButton[role="page"]:checked { background: @tint; color: @accent; }
QToolButton[role="link"] { color: @accent; padding: 0 2px; border: 1px solid transparent; border-radius: 4px; }
QToolButton[role="page"]:hover, QToolButton[role="link"]:hover { border-color: @border; }
QToolButton[role="page"]:focus, QToolButton[role="link"]:focus { border-color: @accent; }
QTabBar::tab { padding: 7px 6px; margin-left: 8px; color: @muted; border-bottom: 3px solid transparent; }
QTabBar::tab:selected { color: @accent; border-bottom-color: @accent; }
QTabBar { font-weight: bold; }
QSlider { min-height: 18px; }
QSlider::groove:horizontal { height: 4px; background: @border; border-radius: 2px; }
QSlider::sub-page:horizontal { background: @accent; border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; border-radius: 7px; background: @accent; }
QSlider::handle:horizontal:focus { background: @text; }
QStatusBar::item { border: none; }
)";

}  // namespace

const Theme& Theme::of(bool dark) {
  static const Theme light{
      0xffffff,
      0xf2f3f5,
      0x24282e,
      0x5f6773,
      0xc9ced6,
      0xeceef1,
      0x2b6ce0,
      0xc62828,
      {0x009468, 0x8434c0, 0xc2619a, 0xa66a00, 0x1c8fe8, 0xb23a48, 0x6b7a00, 0x00798c},
      {0x24282e, 0x2f4b9e, 0x8a5a2b}};
  static const Theme night{
      0x1b1e23,
      0x262a31,
      0xe8eaed,
      0xa3abb8,
      0x4a515c,
      0x2c3138,
      0x6ea3ff,
      0xff7b72,
      {0x2fd1a0, 0xb98cff, 0xf09bcb, 0xe3b04b, 0x4fc3ff, 0xf2828e, 0xc0d44f, 0x5fd0e0},
      {0xe8eaed, 0x8fa8ff, 0xd2a679}};
  return dark ? night : light;
}

QColor Theme::colour(Ink ink) const {
  const auto opaque = [&]() -> QColor {
    switch (ink.role) {
      case Ink::Role::Text:
        return text;
      case Ink::Role::Muted:
        return muted;
      case Ink::Role::Paper:
        return paper;
      case Ink::Role::Accent:
        return accent;
      case Ink::Role::Method: {
        const std::size_t position = ink.index;
        return position < kFamilies.size()
                   ? featureMaps.at(position % featureMaps.size())
                   : machines.at((position - kFamilies.size()) % machines.size());
      }
      case Ink::Role::Class: {
        const QColor hue = kClassColours.at(ink.index % kClassColours.size());
        return paper.lightness() < 128 ? mix(hue, Qt::white, 0.2) : hue;
      }
      case Ink::Role::Value:
        return shade(HeatLayer::Palette::Sequential, ink.index / (Ink::kValueSteps - 1.0));
    }
    return text;
  };
  QColor result = opaque();
  result.setAlphaF(static_cast<float>(ink.opacity));
  return result;
}

QColor Theme::shade(HeatLayer::Palette palette, double fraction, int classIndex) const {
  // Lightness runs one way, and stays far enough from the text colour for lines to show on it.
  static const std::array<QColor, 5> onLight{0x4f86c6, 0x86b7dc, 0xc3dbdc, 0xf0e8bc, 0xfffbd9};
  static const std::array<QColor, 5> onDark{0x10193a, 0x223e6b, 0x4d5f78, 0x7d7a70, 0xa8964f};
  switch (palette) {
    case HeatLayer::Palette::Classes:
      return mix(paper, colour({Ink::Role::Class, classIndex}), 0.06 + 0.42 * fraction);
    case HeatLayer::Palette::Sequential:
      return along(paper.lightness() < 128 ? onDark : onLight, fraction);
    case HeatLayer::Palette::Diverging:
      return along(std::array<QColor, 3>{0x3b78c2, paper, 0xd6604d}, fraction);
    case HeatLayer::Palette::Ranking:  // Viridis, by Smith and van der Walt (CC0), reversed.
      return along(std::array<QColor, 5>{0xfde725, 0x5ec962, 0x21918c, 0x3b528b, 0x440154},
                   fraction);
    case HeatLayer::Palette::Tint:
      return mix(paper, accent, 0.55 * fraction);
    case HeatLayer::Palette::Grey:
      return mix(Qt::black, Qt::white, std::clamp(fraction, 0.0, 1.0));
  }
  return paper;
}

void applyTheme(const Theme& theme) {
  [[maybe_unused]] static const bool styled = (QApplication::setStyle(new Style), true);
  QPalette palette(theme.panel, theme.panel);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, mix(theme.muted, theme.panel, 0.4));
  }
  palette.setColor(QPalette::Base, theme.paper);
  palette.setColor(QPalette::Button, mix(theme.panel, Qt::white, 0.06));
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::HighlightedText, theme.paper);
  palette.setColor(QPalette::Link, theme.accent);
  QApplication::setPalette(palette);

  qApp->setStyleSheet(QString(kStyleSheet)
                          .replace("@text", theme.text.name())
                          .replace("@paper", theme.paper.name())
                          .replace("@muted", theme.muted.name())
                          .replace("@border", theme.border.name())
                          .replace("@accent", theme.accent.name())
                          .replace("@alert", theme.alert.name())
                          .replace("@tint", mix(theme.paper, theme.accent, 0.12).name())
                          .replace("@wash", mix(theme.paper, theme.alert, 0.12).name()));
}

}  // namespace bochner
