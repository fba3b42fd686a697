#pragma once

#include "core/base/problem.h"

#include <algorithm>

namespace cutpoint {

/// Throws an InputError, with the estimate, if a dense matrix of this size would take too much memory.
void refuseLargeMatrix(std::size_t rows, double terms, const Remedy& remedy);

/// While this lives, `refuseLargeMatrix` on the same thread also refuses a matrix that is large enough to ask about.
/// The remedy of that error has the key `consentKey`, which is no setting.
class AskAboutLargeMatrices {
public:
    static constexpr QLatin1String consentKey{"allow-large-matrix"};

    explicit AskAboutLargeMatrices(bool ask);
    ~AskAboutLargeMatrices();
    Q_DISABLE_COPY_MOVE(AskAboutLargeMatrices)

private:
    bool before_;
};

/// Whether a dense matrix of this size is worth asking about first, and freeing once it has been used.
bool isLargeMatrix(std::size_t rows, double terms);

/// Far beyond any scaled training value, yet ten such factors fit a double, and a margin fits a float.
constexpr double maxStoredValue = 1e30;

inline double clampStored(double value) {
    return std::clamp(value, -maxStoredValue, maxStoredValue);
}

} // namespace cutpoint
