#include "core/views/tab.h"

#include "core/figures/captions.h"

namespace bochner {

NamedSheet wholeSheetFrame(const TabRequest& request, MapStyle /*style*/,
                           const TabContext& context) {
  const SharedResult result = request.tab->analyse(request, context);
  return {{}, request.tab->sheet(*result), describeSettings(*result)};
}

}  // namespace bochner
