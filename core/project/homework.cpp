#include "core/project/homework.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/project/live_text.h"

namespace cutpoint {
namespace {

/// Whether the setting decides which rows are judged, or against what truth.
bool definesProblem(const Field& setting, const LessonStep& step) {
    const QString& key = setting.key;
    if (key == keys::thresholdClass)
        return !step.scene.experiment.decision.focus.isEmpty();
    if (key == keys::thresholdConfidence) // leaving rows undecided raises every rate
        return !step.scene.experiment.decision.confidence &&
               std::ranges::count(step.goals, "undecided", &Goal::of) == 0;
    return key.startsWith("data.") || key.startsWith("label.") || key.startsWith("validation.") || key == "seed" ||
           key == keys::solverStart;
}

} // namespace

Lesson studentCopy(Lesson lesson) {
    lesson.student.clear();
    std::optional<Experiment> solution; // of the exercise that the steps since have gone on from
    Experiment start;
    for (LessonStep& step : lesson.steps) {
        if (step.isQuestion()) {
            step.hidesResults = opensWithRows(step);
            step.hidesNumbers = !step.hidesResults;
            step.scene = openingScene(step);
            step.controls.clear();
            step.written = true;
        }
        if (step.scene.experiment == solution) {
            step.scene.experiment = start;
            step.continues = true;
        } else {
            solution.reset();
        }
        if (step.solution && step.solution != step.scene.experiment) {
            solution = step.solution;
            start = step.scene.experiment;
        }
        step.answer.clear();
        step.solution.reset();
        step.beforeKind = LessonStep::Before::PreviousStep;
        step.before.reset();
        step.work = {};
    }
    return lesson;
}

Lesson handedIn(const Lesson& lesson, const QString& student, const Job& job) {
    // A question that was answered aloud is no homework.
    Lesson copy = lesson;
    for (LessonStep& step : copy.steps)
        if (step.isQuestion())
            step.answer.clear();
    copy = studentCopy(std::move(copy));
    copy.student = student;
    for (std::size_t index = 0; index < lesson.steps.size(); ++index)
        copy.steps[index].work = lesson.steps[index].work;
    return withEmbeddedData(std::move(copy), job);
}

Project startingScene(const Lesson& lesson, std::size_t index) {
    const LessonStep& step = lesson.steps.at(index);
    Project scene = openingScene(step);
    if (step.continues && index > 0)
        scene.experiment = workedScene(lesson, index - 1).experiment;
    return scene;
}

Project workedScene(const Lesson& lesson, std::size_t index) {
    const std::optional<Project>& worked = lesson.steps.at(index).work.scene;
    return worked ? *worked : startingScene(lesson, index);
}

QStringList ExerciseVerdict::lines() const {
    QStringList all{done ? Text::tr("Done") : Text::tr("Not done")};
    all << goals << objection;
    all.removeAll(QString());
    return all;
}

QStringList changesToProblem(const LessonStep& step, const Experiment& experiment) {
    QStringList changed;
    for (const Field& setting : fields())
        if (definesProblem(setting, step) && setting.value(experiment) != setting.value(step.scene.experiment))
            changed << setting.key;
    return changed;
}

ExerciseVerdict judgeExercise(const LessonStep& step, const Experiment& experiment, const View& view,
                              const Threshold& threshold) {
    ExerciseVerdict verdict;
    if (step.goals.empty())
        return verdict;
    QStringList changed;
    for (const QString& key : changesToProblem(step, experiment))
        if (!step.mayChange.contains(key) && std::ranges::count(step.controls, key, &StepControl::key) == 0)
            changed << field(key).label;
    if (!changed.isEmpty())
        verdict.objection =
            Text::tr("This does not count: the exercise must be done without changing %1.").arg(quotedList(changed, 3));
    verdict.done = changed.isEmpty();
    for (const Goal& goal : step.goals) {
        verdict.goals << (changed.isEmpty() ? goalProgress(goal, view, threshold) : describeGoal(goal));
        verdict.done = verdict.done && isMet(goal, view, threshold);
    }
    return verdict;
}

WorkedStep workedStep(const Lesson& lesson, std::size_t index, Pipeline& pipeline, const Job& job) {
    const LessonStep& step = lesson.steps.at(index);
    const Project scene = workedScene(lesson, index);
    WorkedStep worked;
    QString failure;
    try {
        worked.results = trainScene(scene, pipeline, job);
    } catch (const InputError& error) {
        failure = Text::tr("These settings cannot be trained. %1").arg(error.message());
    }
    const auto& [view, cursor] = worked.results;
    worked.text = liveText(step.text, view, cursor.threshold);
    worked.verdict = judgeExercise(step, scene.experiment, view, cursor.threshold);
    if (!failure.isEmpty())
        worked.verdict.objection = failure;
    return worked;
}

} // namespace cutpoint
