#include "ui/lessons/handout.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/homework.h"
#include "ui/export/pdf_pages.h"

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

QString homeworkOf(const LessonStep& step, const TaskVerdict& verdict, bool handedIn) {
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

} // namespace

void writeHandout(const Lesson& lesson, const QString& path, const Job& job) {
    const Lesson copy = lesson.isHandedIn() ? lesson : studentCopy(lesson);
    writeFile(path, [&](QIODevice& file) {
        PdfPages pages(file, copy.title);
        pages.addText(headingOf(copy), job);
        Pipeline pipeline;
        for (std::size_t index = 0; index < copy.steps.size(); ++index) {
            job.report(static_cast<double>(index) / static_cast<double>(copy.steps.size()));
            const Job part(&job);
            const LessonStep& step = copy.steps[index];
            const WorkedStep worked = workedStep(copy, index, pipeline, part);
            const auto& [view, cursor] = worked.results;
            const Project scene = workedScene(copy, index);
            const bool repeats = index > 0 && scene == workedScene(copy, index - 1) &&
                                 opensWithRows(step) == opensWithRows(copy.steps[index - 1]);
            const auto figures =
                repeats ? std::vector<FigurePtr>() : figuresOf(scene.panels, view, opensWithRows(step), part);
            const QString words =
                QString("<h2>%1. %2</h2>").arg(QString::number(index + 1), step.title.toHtmlEscaped()) +
                paragraph(worked.text) + paragraph(view.run ? QString() : worked.verdict.objection) +
                (repeats ? "<p class='note'>" + Text::tr("The pictures are those above.") + "</p>" : "") +
                homeworkOf(step, worked.verdict, copy.isHandedIn());
            // Words stay on the page of their pictures, unless they might not fit it.
            const bool together = !figures.empty() && words.size() < 2500 && words.count("<br>") < 20;
            if (!together)
                pages.addText(words, part);
            pages.addFigures(figures, cursor, part, together ? words : QString());
        }
    });
}

} // namespace cutpoint
