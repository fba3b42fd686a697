#include "ui/document/scheduler.h"

namespace cutpoint {

NextStep nextStep(const Situation& now) {
    using Busy = Situation::Busy;
    if (now.busy == Busy::Opening || now.busy == Busy::TrainingCurrentRecipe)
        return NextStep::CarryOn;
    if (now.busy == Busy::TrainingOldRecipe && now.endsSoon)
        return NextStep::AskAgainSoon;
    if (now.halted)
        return NextStep::Rest;
    if (now.lacksRun)
        return now.waitsForTrain ? NextStep::Rest : NextStep::Train;
    if (now.lacksTuning)
        return now.busy == Busy::Tuning ? NextStep::CarryOn : NextStep::Tune;
    if (now.lacksPins)
        return now.busy == Busy::TrainingPin ? NextStep::CarryOn : NextStep::TrainPin;
    return NextStep::Rest;
}

} // namespace cutpoint
