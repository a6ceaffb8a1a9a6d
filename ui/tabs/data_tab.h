#pragma once

#include "ui/tabs/tab_widget.h"

namespace bochner {

/// What was read: the columns, or the rows.
class DataTab : public TabWidget {
 public:
  DataTab(Workspace& workspace, Loader& loader, QAction& train);
};

}  // namespace bochner
