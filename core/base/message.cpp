#include "core/base/message.h"

#include <algorithm>

#include "core/base/text.h"

namespace bochner {

std::string Message::naming(const std::function<std::string(std::string_view key)>& nameOf) const {
  std::string named;
  std::size_t copied = 0;
  for (const auto& [position, key] : pointers_) {
    named += text_.substr(copied, position - copied) + nameOf(key);
    copied = position;
  }
  return named + text_.substr(copied);
}

Message pointingAt(std::string_view key) {
  Message message;
  message.pointers_.push_back({0, std::string(key)});
  return message;
}

Message operator+(Message first, const Message& second) {
  for (const Message::Pointer& pointer : second.pointers_)
    first.pointers_.push_back({first.text_.size() + pointer.position, pointer.key});
  first.text_ += second.text_;
  return first;
}

std::string linesOf(const std::vector<Message>& messages) {
  std::vector<std::string> texts(messages.size());
  std::transform(messages.begin(), messages.end(), texts.begin(), std::mem_fn(&Message::text));
  return join(texts, "\n");
}

bool Message::pointsAt(std::string_view key) const {
  return std::any_of(pointers_.begin(), pointers_.end(),
                     [key](const Pointer& pointer) { return pointer.key == key; });
}

}  // namespace bochner
