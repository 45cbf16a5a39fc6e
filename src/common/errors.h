// The failures that callers tell apart. Any but the first four is a failure while running: exit status 1.
#pragma once

#include <exception>
#include <stdexcept>

namespace culehmer {

// Bad usage or input: exit status 2. The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// This exponent or length cannot run here, though other work may.
class UnfitWork : public InputError {
 public:
  using InputError::InputError;
};

// It would take more time than it is likely to save, so its line is dropped with no result.
class NeedlessWork : public UnfitWork {
 public:
  using UnfitWork::UnfitWork;
};

// A stop was requested, and whatever was worth saving has been saved. It is no failure, and any call that
// takes long may throw it.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped on request"; }
};

// Any trouble with a card or with NVIDIA's libraries. Only the kinds below have a remedy.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The card may never work again for this process.
class CardLost : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

// The card works, but another program has its memory or the whole of it, perhaps for hours. The engine that
// threw is dead; a newly opened one may work.
class CardBusy : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

// A kernel ran out of time. Another program may have held it up, but if that goes on, the plan is to blame.
class CardStalled : public CardBusy {
 public:
  using CardBusy::CardBusy;
};

// The card works, but a kernel will not compile, load or launch on it. Another plan's may.
class PlanRefused : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

}  // namespace culehmer
