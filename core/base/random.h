#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace cutpoint {

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between platforms; these do not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// An independent stream for a fold, a tree or a row, whatever the order in which they are worked on.
    Random stream(std::uint64_t index) const { return Random(mix(mix(state_) + mix(index + golden))); }

    std::uint64_t next() { return mix(state_ += golden); }
    std::uint32_t below(std::uint32_t bound) { return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32); }
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    double normal(double mean = 0, double deviation = 1) {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <class Range>
    void shuffle(Range& range) {
        for (auto left = static_cast<std::uint32_t>(range.size()); left > 1; --left)
            std::swap(range[left - 1], range[below(left)]);
    }

    /// The finaliser, which also serves as a hash. It is one to one and keeps 0.
    static std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

private:
    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

    std::uint64_t state_;
};

} // namespace cutpoint
