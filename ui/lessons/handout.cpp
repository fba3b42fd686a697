#include "ui/lessons/handout.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/homework.h"
#include "ui/charts/figure_edits.h"
#include "ui/export/pdf_pages.h"
#include "ui/lessons/lesson_store.h"

namespace cutpoint {
namespace {

QString paragraph(const QString& text) {
    return text.isEmpty() ? QString() : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString linesToWriteOn(int count) {
    return "<table width='100%' style='border-collapse: collapse; margin-bottom: 10px'>" +
           QString("<tr><td style='border: none; border-bottom: 1px solid #b0b0b0; padding: 6px'>&nbsp;</td></tr>")
               .repeated(count) +
           "</table>";
}

QString headingOf(const Lesson& lesson) {
    QString html = "<h1>" + lesson.title.toHtmlEscaped() + "</h1>";
    if (lesson.isHandedIn())
        return html + paragraph(Text::tr("Handed in by %1").arg(isolated(lesson.student)));
    return lesson.hasHomework() ? html + paragraph(Text::tr("Name:") + ' ' + QString(40, '_')) : html;
}

QString homeworkOf(const LessonStep& step, const ExerciseVerdict& verdict, bool handedIn) {
    if (handedIn)
        return (step.goals.empty() ? QString() : paragraph(verdict.lines().join('\n'))) +
               (step.written ? paragraph(Text::tr("Answer: %1").arg(step.work.text.isEmpty() ? "–" : step.work.text))
                             : QString());
    QStringList goals;
    for (const Goal& goal : step.goals)
        goals << "☐ " + describeGoal(goal);
    return paragraph(goals.join('\n')) + (step.isHomework() ? linesToWriteOn(step.written ? 4 : 2) : QString());
}

/// Those that have something to show on paper.
std::vector<FigurePtr> figuresOf(std::vector<PanelState> panels, const View& view, bool rowsOnly, const Job& job) {
    if (panels.empty())
        panels = panelsFor(view);
    std::vector<FigurePtr> figures;
    for (const PanelState& panel : panels) {
        const std::optional<PanelView> shown = rowsOnly ? withoutResults(panel, view) : PanelView{panel, view};
        if (FigurePtr figure = shown ? buildFigure(shown->state, shown->view, job) : nullptr;
            figure && figure->message.isEmpty())
            figures.push_back(std::move(figure));
    }
    return figures;
}

/// Prints steps one after another, and leaves out pictures that it has only just printed.
class HandoutPages {
public:
    HandoutPages(QIODevice& file, const Lesson& lesson, const Job& job) : pages_(file, lesson.title), job_(&job) {
        pages_.addText(headingOf(lesson), job_);
    }

    void addStep(const Lesson& lesson, std::size_t index, const QString& heading) {
        const LessonStep& step = lesson.steps[index];
        const WorkedStep worked = workedStep(lesson, index, pipeline_, job_);
        const auto& [view, cursor] = worked.results;
        const Pictures pictures{workedScene(lesson, index), opensWithRows(step)};
        const bool repeats = last_ == pictures && (lastHasCaptions_ || step.hidesNumbers);
        std::vector<FigurePtr> figures;
        if (!repeats) {
            last_ = pictures;
            lastHasCaptions_ = !step.hidesNumbers;
            for (const FigurePtr& figure : figuresOf(pictures.scene.panels, view, pictures.rowsOnly, job_))
                figures.push_back(step.hidesNumbers ? withoutCaptions(*figure) : figure);
        }
        const QString words = "<h2>" + heading.toHtmlEscaped() + "</h2>" + paragraph(worked.text) +
                              paragraph(view.run ? QString() : worked.verdict.objection) +
                              (repeats ? "<p class='note'>" + Text::tr("See the pictures above.") + "</p>" : "") +
                              homeworkOf(step, worked.verdict, lesson.isHandedIn());
        if (figures.empty())
            pages_.addText(words, job_);
        else
            pages_.addFigures(figures, cursor, job_, words);
    }

private:
    struct Pictures {
        Project scene;
        bool rowsOnly = false;
        bool operator==(const Pictures&) const = default;
    };

    PdfPages pages_;
    Pipeline pipeline_;
    const Job job_;
    Pictures last_;
    bool lastHasCaptions_ = false;
};

} // namespace

void writeHandout(Lesson lesson, bool withAnswers, const QString& path, const Job& job) {
    for (LessonStep& step : lesson.steps)
        for (QString* text : {&step.title, &step.text, &step.answer})
            *text = wordsOf(lesson, *text);
    const Lesson copy = lesson.isHandedIn() ? lesson : studentCopy(lesson);
    writeFile(path, [&](QIODevice& file) {
        HandoutPages pages(file, copy, job);
        for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
            job.report(static_cast<double>(index) / static_cast<double>(lesson.steps.size()));
            const LessonStep& step = lesson.steps[index];
            pages.addStep(copy, index, QString::number(index + 1) + ". " + isolated(step.title));
            if (withAnswers && step.hasAnswer())
                pages.addStep({.steps = {{.text = step.answer, .scene = answerScene(step)}}}, 0,
                              Text::tr("Answer to %1").arg(index + 1));
        }
    });
}

} // namespace cutpoint
