#pragma once

#include <span>
#include <vector>

namespace cutpoint {

struct SampleMoments {
    double count = 0;
    double mean = 0;
    double deviation = 0; ///< of a sample; 0 for fewer than two values
    double skewness = 0;
};

/// A frequency table: the distinct values of a sample in rising order, and how often each occurs.
struct ValueTally {
    std::vector<double> values;
    std::vector<std::size_t> counts;
    std::size_t total = 0;

    /// Sorts the values, which must be finite. `zeros` further values are 0.
    static ValueTally of(std::span<double> values, std::size_t zeros = 0);
    static ValueTally pooled(std::span<const ValueTally> samples);

    /// Interpolates between the two nearest values, as R does. The sample must not be empty.
    double quantile(double share) const;
    SampleMoments moments() const;
    /// The rank of each distinct value, from 1; ties share their mean rank.
    std::vector<double> midranks() const;

private:
    /// The value must be no lower than any so far.
    void append(double value, std::size_t count);
};

} // namespace cutpoint
