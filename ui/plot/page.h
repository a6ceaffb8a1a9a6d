#pragma once

#include <QImage>
#include <filesystem>

#include "core/figures/figure.h"

class QCPPainter;

namespace bochner {

/// The size and look of an exported figure.
struct PageStyle {
  double width = 0;  ///< In inches.
  std::optional<double>
      height{};  ///< Absent: as the plots need, with fewer in a row if they would be cramped.
  double dotsPerInch = 0;
  double textPoints = 0;  ///< At most: on a page of fixed height, text shrinks to fit the plots in.
  bool dark = false;
  bool captioned = false;
};

struct PageSize {
  std::string_view id;
  std::string_view name;
  PageStyle style;
};

inline constexpr std::array kPageSizes{
    PageSize{"page", "Paper, full width", {7, {}, 300, 8}},
    PageSize{"column", "Paper, one column", {3.4, {}, 300, 8}},
    PageSize{"slide", "Slide, 16 : 9", {40.0 / 3, 7.5, 144, 18}}};

constexpr Interval kPageInches{1, 100};
constexpr Interval kPageResolutions{20, 2400};

enum class FigureFormat { Png, Pdf, Svg, Csv };
constexpr std::array<std::string_view, 4> kFigureEndings{".png", ".pdf", ".svg", ".csv"};

/// By the file's ending. Throws SettingsError if it is none of those.
FigureFormat figureFormatOf(const std::filesystem::path& file);

/// In inches.
QSizeF pageSizeOf(const NamedSheet& named, const PageStyle& style);

/// At the painter's origin, on a device that has the screen's resolution.
void paintPage(const NamedSheet& named, const PageStyle& style, QCPPainter& painter);

/// These need the GUI thread. They throw SettingsError for an image of over 100 million pixels.
QImage pageImage(const NamedSheet& named, const PageStyle& style);
std::string pageFile(const NamedSheet& named, const PageStyle& style, FigureFormat format);

}  // namespace bochner
