#pragma once

#include <exception>

namespace cutpoint {

/// Carries an exception past code that must not meet one, such as a C library that calls back.
class HeldException {
public:
    /// Returns whether all has gone well so far.
    template <class Work>
    bool attempt(Work work) noexcept {
        try {
            if (!held_)
                work();
        } catch (...) {
            held_ = std::current_exception();
        }
        return !held_;
    }
    void rethrow() const {
        if (held_)
            std::rethrow_exception(held_);
    }

private:
    std::exception_ptr held_;
};

} // namespace cutpoint
