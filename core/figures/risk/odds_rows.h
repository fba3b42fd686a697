#pragma once

#include "core/families/linear/crude.h"

namespace cutpoint {

/// One line of a table of odds ratios, as a paper gives it.
struct OddsRow {
    QString name;
    std::optional<LevelCount> count;
    bool isReference = false;
    std::optional<Estimate> crude;
    std::optional<Estimate> adjusted;
    QString remark; ///< in place of the adjusted odds ratio
};

/// The lines of one column or one interaction: `own` alone, or as the heading of `rows`.
struct OddsBlock {
    OddsRow own;
    std::vector<OddsRow> rows;
};

/// Which odds ratios to work out. The adjusted ones need a regular fit.
struct OddsWanted {
    bool crude = true;
    bool adjusted = true;
};

/// `effect` is as in `EffectTests::effects`.
OddsBlock oddsBlock(const Inference& inference, const std::vector<int>& effect, OddsWanted wanted);

/// Says at which values of the other columns the odds ratios of a column in an interaction hold. Empty without any.
QString interactionNote(const ExactFit& fit);

} // namespace cutpoint
