#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/data/prepared_data.h"

namespace bochner {

/// The rows that one step of learning looks at.
struct Batch {
  std::vector<Index> rows;
  /// So many rows at the end are predicted from the rest. If it is 0, each row is left out in turn.
  Index heldOut = 0;
};

/// The labelled training rows that a scaling is learned from. They are the first ones, if there are
/// very many. Throws SettingsError if no row has a label.
Examples rowsToLearnFrom(const Examples& train);

/// Draws batches in which the rows to predict differ from the others as new data will. In a series
/// they are later, and if whole groups are held out, they are of other groups.
class BatchDrawer {
 public:
  /// The examples must outlive this.
  BatchDrawer(const Examples& examples, Index size);

  /// Random rows show the broad shape of the target.
  Batch anywhere();

  /// The rows nearest to a random one show the detail that only the whole data set is dense enough
  /// to hold. `scaled` has the examples' inputs as they are scaled so far.
  Batch amongNeighbours(const Rows& scaled);

 private:
  /// The rows that may train, and those that may be held out, which are none for leave-one-out.
  struct Sides {
    std::vector<Index> training;
    std::vector<Index> heldOut;
  };

  Sides drawSides();
  Batch nearest(Sides sides, const Vector& distances) const;

  const Examples& examples_;
  Index size_;
  std::vector<Index> sortedTimes_;
  RandomStream random_{Purpose::Sample, 0};
};

}  // namespace bochner
