#include "ui/tabs/tab_widget.h"

#include "ui/tabs/compare_tab.h"
#include "ui/tabs/data_tab.h"
#include "ui/tabs/explain_tab.h"
#include "ui/tabs/kernel_tab.h"
#include "ui/tabs/overview_tab.h"
#include "ui/tabs/scale_tab.h"
#include "ui/tabs/sheet_tab.h"
#include "ui/tabs/unlabelled_controls.h"

namespace bochner {

TabWidget* makeTabWidget(const Tab& tab, const TabParts& parts) {
  Workspace& workspace = parts.workspace;
  if (&tab == &kOverviewTab) return new OverviewTab(workspace, parts.drawing, parts.train);
  if (&tab == &kKernelTab) return new KernelTab(workspace);
  if (&tab == &kCompareTab)
    return new CompareTab(workspace, parts.sweeper, parts.pins, parts.advisor);
  if (&tab == &kScaleTab) return new ScaleTab(workspace, parts.train, parts.reproduce);
  if (&tab == &kDataTab) return new DataTab(workspace, parts.loader, parts.train);
  if (&tab == &kExplainTab) return new ExplainTab(workspace, parts.train);
  if (&tab == &kUnlabelledTab)
    return new SheetTab(workspace, tab, parts.train, unlabelledControls(workspace));
  return new SheetTab(workspace, tab, parts.train);
}

}  // namespace bochner
