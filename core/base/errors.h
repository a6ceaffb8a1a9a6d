#pragma once

#include <stdexcept>

#include "core/base/message.h"

namespace bochner {

/// A failure whose message is written for the user and names the cause.
class Error : public std::runtime_error {
 public:
  explicit Error(Message message)
      : std::runtime_error(message.text()), message_(std::move(message)) {}

  const Message& message() const { return message_; }

 private:
  Message message_;
};

/// A file that cannot be read, or data that cannot be learned from.
class DataError : public Error {
 public:
  using Error::Error;
};

/// A setting that is out of range, does not suit the others, or asks for too much memory.
class SettingsError : public Error {
 public:
  using Error::Error;
};

/// Unwinds work that was asked to stop. Not a failure.
class Cancelled : public std::exception {};

}  // namespace bochner
