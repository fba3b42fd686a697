#pragma once

#include "core/model/tuning.h"
#include "core/pipeline/history.h"
#include "core/pipeline/training.h"

namespace cutpoint {

/// Fits one recipe after another on the same rows, and judges each on the same other rows. It encodes again only when
/// a recipe asks for other terms.
class TrialRunner {
public:
    /// `test` may have no rows.
    TrialRunner(LabelledRows train, LabelledRows test, const QStringList& features, const Job& job);

    /// `onTrial` is given the index and the fit of each candidate that could be fitted. Throws the last InputError if
    /// none could. Once the job is stopped, the rest stay empty.
    Trials run(const Candidates& candidates, const std::function<void(std::size_t, const Fit&)>& onTrial = {});

private:
    Trial tryRecipe(const Recipe& recipe, const Candidates& candidates);

    LabelledRows train_;
    LabelledRows test_;
    const QStringList& features_;
    Job job_;
    EncodedPtr encoded_; ///< as the last candidate asked for it
    EncodedPtr probed_;  ///< that the probes and `last_` belong to
    Probe trainProbe_;
    std::optional<Probe> testProbe_;
    std::optional<Fit> last_;
};

/// The mean over splits. A candidate that failed in any of them is empty.
Trials meanTrials(const std::vector<Trials>& splits);

/// The one tuner: each candidate on each split of some rows, with progress.
Trials tryOnSplits(const Candidates& candidates, const LabelledRows& rows, const Splits& splits,
                   const QStringList& features, const Job& job);

} // namespace cutpoint
