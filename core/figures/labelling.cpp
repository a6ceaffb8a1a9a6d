#include "core/figures/labelling.h"

namespace bochner {
namespace {

void makePlain(Figure& figure) {
  figure.title.clear();
  figure.subtitle.clear();
  // A cursor is an upright line in the accent.
  std::erase_if(figure.lines, [](const LineLayer& line) {
    return line.ink.role == Ink::Role::Accent && line.curves.size() == 1 &&
           line.curves[0].size() == 2 && line.curves[0][0].x == line.curves[0][1].x;
  });
}

}  // namespace

NamedSheet relabelled(NamedSheet named, const Labelling& labelling) {
  for (std::vector<Figure>& row : named.sheet) {
    for (Figure& figure : row) {
      if (labelling.plain) makePlain(figure);
      if (!labelling.xLabel.empty()) figure.x.label = labelling.xLabel;
      if (!labelling.yLabel.empty()) figure.y.label = labelling.yLabel;
    }
  }
  if (labelling.title.empty()) return named;
  (named.sheet.size() == 1 && named.sheet[0].size() == 1 ? named.sheet[0][0].title
                                                         : named.heading) = labelling.title;
  return named;
}

}  // namespace bochner
