#include "core/views/figure_catalogue.h"

#include "core/analyses/overview.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {

FigureCatalogue::FigureCatalogue(WorkspaceContents contents, Options options,
                                 const Execution& execution)
    : contents_(std::move(contents)),
      options_(std::move(options)),
      execution_(execution.withThreads(contents_.document.settings.threadCount())),
      setup_(options_.overview ? Setup(*options_.overview)
                               : stages_.prepare(contents_.document, execution_,
                                                 usualRowUse(contents_.document.source))) {
  for (const Tab* tab : kTabs) {
    if (tab->listFigures != nullptr) {
      tab->listFigures(*this);
    } else if (hasTarget() || !tab->needsTarget) {
      addPage(std::string(tab->id), requestFor(*tab));
    }
  }
}

std::vector<std::string> FigureCatalogue::names() const {
  std::vector<std::string> all(entries_.size());
  std::transform(entries_.begin(), entries_.end(), all.begin(),
                 [](const auto& entry) { return entry.first; });
  return all;
}

NamedSheet FigureCatalogue::namedSheet(const std::string& name) {
  for (const auto& [known, build] : entries_) {
    if (known != name) continue;
    NamedSheet made = build();
    made.name = name;
    std::erase_if(made.sheet, [](const std::vector<Figure>& row) { return row.empty(); });
    return made;
  }
  throw SettingsError("There is no figure " + inQuotes(name) +
                      " for this data and these methods. There are: " + join(names(), ", ") + ".");
}

void FigureCatalogue::add(const std::string& name, const std::function<NamedSheet()>& build) {
  entries_.emplace_back(name, build);
}

void FigureCatalogue::addSheet(const std::string& name, const std::function<Sheet()>& build) {
  add(name, [this, build] { return NamedSheet{{}, build(), describeSettings(setup_)}; });
}

void FigureCatalogue::addPage(const std::string& name, const TabRequest& request,
                              const std::vector<Part>& parts) {
  const auto page = computedOnce([this, request] {
    const SharedResult result =
        request.tab->analyse(request, {stages_, execution_, options_.timeLimit});
    check(*result);
    return NamedSheet{{}, request.tab->sheet(*result), describeSettings(*result)};
  });
  add(name, page);
  for (const Part& part : parts) {
    add(part.name, [page, part] {
      NamedSheet named = page();
      const std::vector<Figure> row = named.sheet.at(part.row);
      named.sheet = {part.column ? std::vector{row.at(std::min(*part.column, row.size() - 1))}
                                 : row};
      return named;
    });
  }
}

TabRequest FigureCatalogue::requestFor(const Tab& tab) const {
  TabRequest request = contents_.view.requestFor(contents_.document);
  request.tab = &tab;
  return request;
}

ExplainRequest FigureCatalogue::explainRequest() const {
  const View& view = contents_.view;
  return {
      {contents_.document, view.maps, options_.timeLimit}, view.explain, view.appearance.inspected};
}

void FigureCatalogue::check(const AnalysisResult& result) const {
  if (!options_.timeLimit && !result.refusals.empty())
    throw SettingsError(result.refusals[0].message);
  if (options_.onResult) options_.onResult(result);
}

}  // namespace bochner
