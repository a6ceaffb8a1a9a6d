#include "ui/lessons/formula_picture.h"

#include <QFontMetricsF>
#include <QPainter>
#include <functional>

namespace bochner {
namespace {

using FormulaKind = TexNode::Kind;

/// A part of a formula that has been measured. It draws itself from the left end of its baseline.
struct TypeBox {
  double width = 0;
  double ascent = 0;
  double descent = 0;
  std::vector<std::pair<QPointF, std::function<void(QPainter&)>>> marks{};

  /// Puts another box with its baseline's left end at that place.
  void put(const TypeBox& other, double x, double y = 0) {
    width = std::max(width, x + other.width);
    ascent = std::max(ascent, other.ascent - y);
    descent = std::max(descent, other.descent + y);
    for (const auto& [place, draw] : other.marks) marks.emplace_back(place + QPointF(x, y), draw);
  }

  void addLine(const QPolygonF& line, double thickness) {
    ascent = std::max(ascent, thickness - line.boundingRect().top());
    marks.emplace_back(QPointF(), [=](QPainter& painter) {
      painter.setPen(QPen(painter.pen().color(), thickness));
      painter.drawPolyline(line);
    });
  }
};

class Typesetter {
 public:
  Typesetter(const QFont& font, const QColor& alert, double scale = 1)
      : font_(font), alert_(alert), scale_(scale) {
    font_.setHintingPreference(QFont::PreferNoHinting);
    em_ = scale * QFontMetricsF(font_).horizontalAdvance('M') * 1.15;
  }

  TypeBox set(const TexNode& node) const {
    switch (node.kind) {
      case FormulaKind::Row:
        return row(node);
      case FormulaKind::Scripts:
        return scripts(node);
      case FormulaKind::Fraction:
        return fraction(node);
      case FormulaKind::Root:
        return root(node);
      case FormulaKind::Fenced:
        return fenced(node);
      case FormulaKind::Accent:
        return accent(node);
      case FormulaKind::Unknown:
        return text({node.kind, plainTextOf(node)}, 1, 0.1);
      case FormulaKind::Large:
        return text(node, 1.2, 0.15);
      case FormulaKind::Operator:
        return text(node, 1, scale_ < 1 ? 0.04 : 0.2);
      default:
        return text(node, 1, node.text.size() > 2 && node.text[0].isLetter() ? 0.1 : 0);
    }
  }

 private:
  Typesetter smaller(double factor) const {
    return {font_, alert_, std::max(factor * scale_, 0.55)};
  }
  /// The height of a minus sign, and so of a fraction's bar.
  double axis() const { return 0.3 * em_; }
  double rule() const { return std::max(0.065 * em_, 1.0); }

  TypeBox text(const TexNode& node, double size, double margin) const {
    QFont font = font_;
    font.setPointSizeF(size * scale_ * font.pointSizeF());
    font.setItalic(node.kind == FormulaKind::Variable);
    font.setBold(font.bold() || node.bold);
    const QFontMetricsF metrics(font);
    const QRectF ink = metrics.tightBoundingRect(node.text);
    const double after = node.text == ","                     ? 0.15
                         : node.kind == FormulaKind::Variable ? 0.05
                                                              : margin;
    TypeBox box{metrics.horizontalAdvance(node.text) + (margin + after) * em_, -ink.top(),
                ink.bottom()};
    box.marks.emplace_back(
        QPointF(margin * em_, 0),
        [font, text = node.text,
         alert = node.kind == FormulaKind::Unknown ? alert_ : QColor()](QPainter& painter) {
          if (alert.isValid()) painter.setPen(alert);
          painter.setFont(font);
          painter.drawText(QPointF(), text);
        });
    return box;
  }

  TypeBox row(const TexNode& node) const {
    TypeBox all;
    for (const TexNode& part : node.parts) all.put(set(part), all.width);
    return all;
  }

  TypeBox scripts(const TexNode& node) const {
    const TypeBox base = set(node.parts[0]);
    const TypeBox below = smaller(0.72).set(node.parts[1]);
    const TypeBox above = smaller(0.72).set(node.parts[2]);
    TypeBox all = base;
    all.put(below, base.width,
            std::max((above.width > 0 ? 0.3 : 0.2) * em_, base.descent - 0.05 * em_));
    all.put(above, base.width,
            -std::max({0.42 * em_, base.ascent - 0.35 * em_, above.descent + 0.2 * em_}));
    const bool isOperator =
        node.parts[0].kind == FormulaKind::Large || node.parts[0].text.size() > 2;
    all.width += (isOperator ? 0.25 : 0.05) * em_;
    return all;
  }

  TypeBox fraction(const TexNode& node) const {
    const TypeBox above = smaller(0.9).set(node.parts[0]);
    const TypeBox below = smaller(0.9).set(node.parts[1]);
    const double gap = 0.18 * em_;
    TypeBox all{std::max(above.width, below.width) + 2 * gap};
    all.put(above, (all.width - above.width) / 2, -axis() - gap - above.descent);
    all.put(below, (all.width - below.width) / 2, -axis() + gap + below.ascent);
    all.addLine(QList<QPointF>{{gap / 2, -axis()}, {all.width - gap / 2, -axis()}}, rule());
    return all;
  }

  TypeBox root(const TexNode& node) const {
    const TypeBox inside = set(node.parts[0]);
    const double top = -std::max(inside.ascent, 0.6 * em_) - 0.18 * em_;
    TypeBox all;
    all.put(smaller(0.55).set(node.parts[1]), 0, -0.5 * em_);
    const double left = std::max(all.width - 0.3 * em_, 0.05 * em_);
    all.put(inside, left + 0.65 * em_);
    all.addLine(QList<QPointF>{{left, -axis()},
                               {left + 0.12 * em_, -1.2 * axis()},
                               {left + 0.3 * em_, inside.descent},
                               {left + 0.58 * em_, top},
                               {all.width, top}},
                rule());
    return all;
  }

  /// The brackets are stretched about the axis, until they are as tall as their content.
  TypeBox fenced(const TexNode& node) const {
    const TypeBox inside = set(node.parts[1]);
    const double reach = std::max(inside.ascent - axis(), inside.descent + axis());
    const auto stretched = [&](const TexNode& bracket) {
      const TypeBox plain = set(bracket);
      const double factor =
          std::max(2 * reach / std::max(plain.ascent + plain.descent, 0.5 * em_), 1.0);
      const double shift = (factor - 1) * axis();
      TypeBox tall{plain.width, factor * plain.ascent - shift, factor * plain.descent + shift};
      for (const auto& mark : plain.marks) {
        tall.marks.emplace_back(mark.first + QPointF(0, shift),
                                [factor, draw = mark.second](QPainter& painter) {
                                  painter.scale(1, factor);
                                  draw(painter);
                                });
      }
      return tall;
    };
    TypeBox all = stretched(node.parts[0]);
    all.put(inside, all.width);
    all.put(stretched(node.parts[2]), all.width);
    return all;
  }

  TypeBox accent(const TexNode& node) const {
    TypeBox all = set(node.parts[0]);
    const double y = -all.ascent - 0.14 * em_;
    const double rise = node.text == "¯" ? 0 : 0.15 * em_;
    const auto at = [&](double share, double height) {
      return QPointF((0.25 + 0.65 * share) * all.width, y - height * rise);
    };
    all.addLine(node.text == "~" ? QList{at(0, 0), at(0.3, 0.8), at(0.7, 0), at(1, 0.8)}
                : node.text == "→"
                    ? QList{at(0, 0.5), at(1, 0.5), at(0.7, 1.1), at(1, 0.5), at(0.7, -0.1)}
                    : QList{at(0, 0), at(0.5, 1), at(1, 0)},
                rule());
    return all;
  }

  QFont font_;
  QColor alert_;
  double scale_;
  double em_;
};

}  // namespace

QImage formulaPicture(const TexNode& formula, const QFont& font, const QColor& ink,
                      const QColor& alert, double pixelRatio) {
  constexpr double kMostPixels = 4000;
  const TypeBox box = Typesetter(font, alert).set(formula);
  const double middle = std::round(QFontMetricsF(font).xHeight() / 4);
  const double half =
      std::ceil(std::min(std::max(box.ascent - middle, box.descent + middle) + 1, kMostPixels / 8));
  const QSizeF size(std::ceil(std::min(box.width + 1, kMostPixels)), 2 * half);
  QImage picture((size * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
  picture.setDevicePixelRatio(pixelRatio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(ink);
  for (const auto& [place, draw] : box.marks) {
    painter.save();
    painter.translate(place + QPointF(0, half + middle));
    draw(painter);
    painter.restore();
  }
  return picture;
}

}  // namespace bochner
