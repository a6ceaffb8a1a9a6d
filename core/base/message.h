#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bochner {

/// Text for the user, which may mark places where the setting that would fix the problem can be
/// named:
///
///     "Choose another separator" + pointingAt("separator") + "."
///
/// The text reads correctly without the names. Each front end decides how to name the setting; the
/// command line, for example, names its flag.
class Message {
 public:
  Message() = default;
  Message(std::string text) : text_(std::move(text)) {}
  Message(const char* text) : text_(text) {}

  const std::string& text() const { return text_; }

  bool pointsAt(std::string_view key) const;

  /// The text, with `nameOf(key)` put in wherever it points at a setting.
  std::string naming(const std::function<std::string(std::string_view key)>& nameOf) const;

  friend Message pointingAt(std::string_view key);
  friend Message operator+(Message first, const Message& second);
  bool operator==(const Message&) const = default;

 private:
  struct Pointer {
    std::size_t position = 0;
    std::string key;

    bool operator==(const Pointer&) const = default;
  };

  std::string text_;
  std::vector<Pointer> pointers_;
};

/// A message with no text, which marks the place where the setting with this key may be named.
Message pointingAt(std::string_view key);

/// The messages' texts, one to a line.
std::string linesOf(const std::vector<Message>& messages);

}  // namespace bochner
