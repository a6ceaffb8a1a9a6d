#include "ui/plot/axes.h"

#include <qcustomplot.h>

#include "core/base/text.h"
#include "core/figures/ticks.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/captions_painter.h"

namespace bochner {

namespace {

constexpr int kRightMargin = 14;

class LogTicker : public QCPAxisTickerLog {
 protected:
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                       int /*precision*/) override {
    tick = rounded(tick, 10);
    const bool grouped = tick == std::round(tick) && tick >= 1e4 && tick < 1e10;
    return toQt(grouped ? formatCount(std::llround(tick)) : formatNumber(tick, 10))
        .replace('-', u'−');
  }
};

/// One axis, of a known length in pixels.
class AxisLayout {
 public:
  AxisLayout(const Axis& axis, QCPAxis& side, const QFont& font, int length)
      : axis_(axis),
        side_(side),
        metrics_(font),
        length_(std::max(length, 1)),
        across_(side.orientation() == Qt::Horizontal) {}

  /// A named tick's text may take `room` pixels. Returns the width of the widest text.
  int setTicksAndLabel(int room) {
    side_.setTickLabelRotation(0);
    if (axis_.logarithmic && axis_.ticks.empty()) {
      side_.setTicker(QSharedPointer<LogTicker>::create());
      side_.ticker()->setTickCount(
          across_ && axis_.range.high < 30 * axis_.range.low
              ? 3
              : std::clamp(length_ / (across_ ? widthOf("10,000") : metrics_.height()), 2, 6));
      setLabel({});
      return widthOf("0.001");
    }
    const Ruler ruler = axis_.ticks.empty() ? readableRuler() : Ruler{readableNames(room)};
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const Tick& tick : ruler.ticks)
      ticker->addTick(onPlot(axis_, tick.position), toQt(tick.text));
    side_.setTicker(ticker);
    setLabel(toQt(ruler.labelEnding));
    return widest(ruler.ticks);
  }

 private:
  int widthOf(const std::string& text) const { return metrics_.size(0, toQt(text)).width(); }
  double pixelOf(const Tick& tick) const { return length_ * axis_.fractionOf(tick.position); }
  int widest(const std::vector<Tick>& ticks) const {
    int width = 0;
    for (const Tick& tick : ticks) width = std::max(width, widthOf(tick.text));
    return width;
  }

  Ruler readableRuler() const {
    const int spacing = metrics_.height() * (across_ ? 7 : 5) / 2;
    for (int most = length_ / spacing + 1;; --most) {
      Ruler ruler = rulerOf(axis_, most);
      std::vector<Tick>& ticks = ruler.ticks;
      const bool apart = ticks.size() < 2 || !across_ ||
                         pixelOf(ticks[1]) - pixelOf(ticks[0]) > widest(ticks) + metrics_.height();
      if (!apart && most > 2) continue;
      // A text that would run off the right edge gives way, if two others are left.
      if (across_ && ticks.size() > 2 &&
          pixelOf(ticks.back()) + widthOf(ticks.back().text) / 2.0 > length_ + kRightMargin)
        ticks.pop_back();
      return ruler;
    }
  }

  /// Those that would run into each other are slanted, or else thinned out.
  std::vector<Tick> readableNames(int room) {
    std::vector<Tick> ticks = axis_.ticks;
    std::erase_if(ticks, [&](const Tick& tick) { return !axis_.range.contains(tick.position); });
    const int count = static_cast<int>(ticks.size());
    const int every = 1 + count * metrics_.height() * (across_ ? 5 : 4) / (4 * length_);
    std::vector<Tick> kept;
    for (int i = 0; i < count; i += every) kept.push_back(ticks[i]);
    const int each = length_ * every / std::max(count, 1);
    const bool slanted = across_ && widest(kept) + metrics_.averageCharWidth() > each;
    if (slanted) side_.setTickLabelRotation(each < 2 * metrics_.height() ? -60 : -35);
    for (Tick& tick : kept) {
      QStringList lines = toQt(tick.text).split('\n');
      for (QString& line : lines)
        line = metrics_.elidedText(line, Qt::ElideMiddle, across_ && !slanted ? each : room);
      tick.text = lines.join('\n').toStdString();
    }
    return kept;
  }

  /// A long label takes a second line, and is shortened only if that is not enough. The ending is
  /// always there.
  void setLabel(const QString& ending) {
    const QString name = toQt(onOneLine(axis_.label));
    if (metrics_.horizontalAdvance(name + ending) <= length_) return side_.setLabel(name + ending);
    const QString fitting = metrics_.elidedText(name, Qt::ElideRight, length_);
    const qsizetype cut = fitting == name         ? name.size()
                          : fitting.contains(' ') ? fitting.lastIndexOf(' ')
                                                  : std::max<qsizetype>(fitting.size() - 1, 0);
    side_.setLabel(name.left(cut) + '\n' +
                   metrics_.elidedText(name.mid(cut).trimmed(), Qt::ElideMiddle,
                                       length_ - metrics_.horizontalAdvance(ending)) +
                   ending);
  }

  const Axis& axis_;
  QCPAxis& side_;
  QFontMetrics metrics_;
  int length_;
  bool across_;
};

void styleAxis(QCPAxis& side, QCPAxis& opposite, const Axis& axis, const Figure& figure,
               const Theme& theme, const QFont& font) {
  const bool hasData = !figure.x.label.empty() && !axis.hidden;
  side.setVisible(hasData);
  side.setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  axis.logarithmic ? side.setRange(axis.range.low, axis.range.high) : side.setRange(0, 1);
  side.setLabelFont(font);
  side.setLabelColor(theme.muted);
  side.setLabelPadding(2);
  side.setPadding(6);
  side.setTickLabelFont(font);
  side.setTickLabelColor(theme.muted);
  side.setTickLabelPadding(2);
  side.setBasePen(theme.border);
  side.setTickPen(theme.border);
  side.setSubTickPen(theme.border);
  side.setTickLength(0, 4);
  side.setSubTicks(axis.logarithmic);
  side.setSubTickLength(0, 2);
  side.grid()->setVisible(hasData && axis.grid);
  side.grid()->setPen(theme.grid);
  side.grid()->setZeroLinePen(Qt::NoPen);
  opposite.setVisible(hasData && !axis.grid && figure.bars.empty());
  opposite.setTicks(false);
  opposite.setBasePen(theme.border);
}

}  // namespace

int setUpAxes(const Figure& figure, const Theme& theme, QSize size, QMargins captions,
              QCustomPlot& plot) {
  const QFont font = CaptionsPainter::smallFont(plot.font());
  const int line = QFontMetrics(font).height();
  styleAxis(*plot.xAxis, *plot.xAxis2, figure.x, figure, theme, font);
  styleAxis(*plot.yAxis, *plot.yAxis2, figure.y, figure, theme, font);
  plot.xAxis->setPadding(plot.xAxis->padding() + captions.bottom());
  if (figure.x.hidden) {
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins({6, captions.top(), 6, captions.bottom() + 2});
    return 0;
  }
  plot.axisRect()->setAutoMargins(QCP::msLeft | QCP::msBottom);
  plot.axisRect()->setMargins({0, captions.top(), kRightMargin, 0});

  // The margins are found only when the plot is drawn, so the axes' lengths are foreseen.
  const int height = size.height() - captions.top() - captions.bottom() - 3 * line;
  const int ticks =
      AxisLayout(figure.y, *plot.yAxis, font, height).setTicksAndLabel(size.width() / 3);
  const int left = ticks + line * static_cast<int>(plot.yAxis->label().count('\n') + 2);
  int width = size.width() - left - kRightMargin;
  int spareHeight = 0;
  if (figure.x.sharedUnits && figure.y.sharedUnits && width > 0 && height > 0) {
    const double shape = figure.x.range.length() / figure.y.range.length();
    const int spareWidth = std::max(0, width - static_cast<int>(std::min(height * shape, 1e6)));
    spareHeight = std::max(0, height - static_cast<int>(std::min(width / shape, 1e6)));
    width -= spareWidth;
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins({left + spareWidth / 2, captions.top(),
                                 kRightMargin + (spareWidth + 1) / 2,
                                 size.height() - captions.top() - height + spareHeight});
    AxisLayout(figure.y, *plot.yAxis, font, height - spareHeight)
        .setTicksAndLabel(size.width() / 3);
  }
  AxisLayout(figure.x, *plot.xAxis, font, width)
      .setTicksAndLabel(std::min(size.width(), size.height()) * 3 / 10);
  return spareHeight;
}

}  // namespace bochner
