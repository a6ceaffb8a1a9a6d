#include "core/io/workspaces/work_merge.h"

#include <algorithm>

namespace bochner {
namespace {

std::string mergeValue(const std::string& base, const std::string& ours,
                       const std::string& theirs) {
  return ours == base || (ours.empty() && theirs != base) ? theirs : ours;
}

std::string mergeText(const std::string& base, const std::string& ours, const std::string& theirs) {
  if (ours == base) return theirs;
  if (theirs == base || ours.starts_with(theirs)) return ours;
  return theirs.starts_with(ours) ? theirs : ours + "\n\n" + theirs;
}

std::vector<std::string> mergeFigures(const std::vector<std::string>& base,
                                      const std::vector<std::string>& ours,
                                      const std::vector<std::string>& theirs) {
  if (ours == base) return theirs;
  const auto has = [](const std::vector<std::string>& figures, const std::string& figure) {
    return std::ranges::find(figures, figure) != figures.end();
  };
  std::vector<std::string> merged;
  for (const std::string& figure : ours) {
    if (!has(base, figure) || has(theirs, figure)) merged.push_back(figure);
  }
  for (const std::string& figure : theirs) {
    if (!has(base, figure) && !has(ours, figure)) merged.push_back(figure);
  }
  return merged;
}

}  // namespace

StudentWork mergeWork(const StudentWork& base, const StudentWork& ours, const StudentWork& theirs) {
  StudentWork merged{ours.lesson, mergeValue(base.student, ours.student, theirs.student)};
  merged.studentNumber = mergeValue(base.studentNumber, ours.studentNumber, theirs.studentNumber);
  merged.position = ours.position == base.position ? theirs.position : ours.position;
  for (const StudentWork* side : {&ours, &theirs}) {
    for (const auto& entry : side->replies) {
      const std::string& step = entry.first;
      if (merged.replies.contains(step)) continue;
      const StudentWork::Reply before = base.replyTo(step);
      const StudentWork::Reply our = ours.replyTo(step);
      const StudentWork::Reply their = theirs.replyTo(step);
      StudentWork::Reply reply{mergeValue(before.choice, our.choice, their.choice),
                               mergeText(before.text, our.text, their.text),
                               mergeFigures(before.figures, our.figures, their.figures),
                               mergeValue(before.number, our.number, their.number)};
      if (reply != StudentWork::Reply()) merged.replies[step] = std::move(reply);
    }
  }
  return merged;
}

}  // namespace bochner
