#pragma once

#include "core/model/fit.h"

namespace cutpoint {

/// Reads the weights of one linear fit as weights of another's terms, so that both can stand on the same axes.
class SharedTerms {
public:
    /// Empty unless they share a term. Powers and products are shared only under the same kind of scaling.
    static std::optional<SharedTerms> between(const Fit& from, const Fit& to);

    /// NaN for a term that the first fit lacks.
    LinearModel converted(const LinearModel& model) const;
    /// Whether the two were scaled in different ways.
    bool rescales() const { return rescales_; }

private:
    struct Match {
        qsizetype term = -1;
        Scale from;
        Scale to;
    };

    std::vector<Match> matches_; ///< one for each term of the second fit
    bool rescales_ = false;
};

} // namespace cutpoint
