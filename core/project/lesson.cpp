#include "core/project/lesson.h"

namespace cutpoint {
namespace {

/// Rows that are painted or drawn again still make a picture to compare with.
bool isOfSameTable(const Project& first, const Project& second) {
    const DataSource& a = first.experiment.recipe.data;
    const DataSource& b = second.experiment.recipe.data;
    return a.example == b.example && a.file == b.file && a.embedded == b.embedded;
}

} // namespace

void settleQuestions(Lesson& lesson) {
    const Project* previous = nullptr;
    for (LessonStep& step : lesson.steps) {
        if (step.beforeKind != LessonStep::Before::Own)
            step.before.reset();
        if (step.beforeKind == LessonStep::Before::PreviousStep && step.isQuestion() && previous &&
            isOfSameTable(*previous, step.scene))
            step.before = *previous;
        previous = &step.scene;
    }
}

const Project& openingScene(const LessonStep& step) {
    return step.isQuestion() && step.before ? *step.before : step.scene;
}

Project answerScene(const LessonStep& step) {
    Project scene = step.scene;
    scene.experiment = step.solution.value_or(scene.experiment);
    return scene;
}

bool opensWithRows(const LessonStep& step) {
    return step.hidesResults || (step.isQuestion() && !step.before);
}

bool opensWithoutNumbers(const LessonStep& step) {
    return step.isQuestion() || step.hidesNumbers || step.hidesResults;
}

std::vector<Project*> scenesOf(Lesson& lesson) {
    std::vector<Project*> scenes;
    for (LessonStep& step : lesson.steps) {
        scenes.push_back(&step.scene);
        for (std::optional<Project>* other : {&step.before, &step.work.scene})
            if (*other)
                scenes.push_back(&**other);
    }
    return scenes;
}

Lesson withEmbeddedData(Lesson lesson, const Job& job) {
    for (Project* scene : scenesOf(lesson))
        *scene = withEmbeddedData(std::move(*scene), job);
    for (LessonStep& step : lesson.steps)
        if (step.solution)
            step.solution = withEmbeddedData(Project{*step.solution}, job).experiment;
    return lesson;
}

} // namespace cutpoint
