#include "tests/support/suite.h"
#include "ui/document/scheduler.h"

#include <QTest>

namespace cutpoint::test {

class SchedulerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void saysWhatToDoNext() {
        using enum Situation::Busy;
        using enum NextStep;
        const std::tuple<const char*, Situation, NextStep> table[] = {
            {"nothing is lacking", {}, Rest},
            {"an edit trains", {.lacksRun = true}, Train},
            {"after slow training it waits", {.waitsForTrain = true, .lacksRun = true}, Rest},
            {"after Stop nothing starts",
             {.halted = true, .lacksRun = true, .lacksTuning = true, .lacksPins = true},
             Rest},
            {"an opening is left alone", {.busy = Opening, .halted = true, .lacksRun = true}, CarryOn},
            {"the slider leaves training alone", {.busy = TrainingCurrentRecipe, .lacksRun = true}, CarryOn},
            {"a stopped run may finish", {.busy = TrainingCurrentRecipe, .halted = true, .lacksRun = true}, CarryOn},
            {"brief training gives its frame",
             {.busy = TrainingOldRecipe, .endsSoon = true, .lacksRun = true},
             AskAgainSoon},
            {"longer training gives way", {.busy = TrainingOldRecipe, .lacksRun = true}, Train},
            {"slow training is cancelled", {.busy = TrainingOldRecipe, .waitsForTrain = true, .lacksRun = true}, Rest},
            {"undo returns to the run on screen", {.busy = TrainingOldRecipe}, Rest},
            {"the run comes first", {.lacksRun = true, .lacksTuning = true, .lacksPins = true}, Train},
            {"an edit interrupts tuning", {.busy = Tuning, .lacksRun = true, .lacksTuning = true}, Train},
            {"an edit interrupts a pin", {.busy = TrainingPin, .lacksRun = true, .lacksPins = true}, Train},
            {"a rule does not wait for Train", {.waitsForTrain = true, .lacksTuning = true}, Tune},
            {"a rule comes before the pins", {.busy = TrainingPin, .lacksTuning = true, .lacksPins = true}, Tune},
            {"tuning is not started twice", {.busy = Tuning, .lacksTuning = true}, CarryOn},
            {"tuning ends with its rule", {.busy = Tuning}, Rest},
            {"pins come last", {.lacksPins = true}, TrainPin},
            {"pins wait for the run", {.waitsForTrain = true, .lacksRun = true, .lacksPins = true}, Rest},
            {"a pin is not started twice", {.busy = TrainingPin, .lacksPins = true}, CarryOn},
            {"a removed pin is not trained on", {.busy = TrainingPin}, Rest}};
        for (const auto& [name, situation, wanted] : table)
            QVERIFY2(nextStep(situation) == wanted, name);
    }
};

CUTPOINT_SUITE(SchedulerTest)

} // namespace cutpoint::test

#include "scheduler_test.moc"
