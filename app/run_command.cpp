#include "app/commands.h"
#include "app/console.h"
#include "app/figure_options.h"
#include "app/named_figures.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/output/model_file.h"
#include "core/output/predictions.h"
#include "core/output/python_script.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/effort.h"
#include "core/pipeline/pipeline.h"
#include "core/pipeline/report.h"
#include "core/project/scene_view.h"
#include "core/settings/fields.h"
#include "ui/export/report_file.h"

#include <QJsonDocument>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cutpoint {
namespace {

/// Refuses, before any training, an output that would replace an input or another output.
void checkOutputs(const QCommandLineParser& parser) {
    const QStringList options{"predictions", "report", "animation", "model", "python"};
    for (qsizetype index = 0; index < options.size(); ++index) {
        const QString path = parser.value(options[index]);
        checkNotProtected(path);
        for (const QString& earlier : options.first(index))
            if (isSameFile(path, parser.value(earlier)))
                throw InputError(Text::tr("--%1 and --%2 would both write %3.").arg(earlier, options[index], path));
    }
}

void announceLongWait(double seconds) {
    if (seconds >= 10)
        printError(Text::tr("This will take about %1.").arg(durationText(seconds)));
}

/// The next fold reuses the memory that the last one freed, or the system would have to clear it again. This waits for
/// the table, since reading outgrows buffers that nothing would reuse.
void keepFreedMemory(const TablePtr&) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

RunPtr trained(Pipeline& pipeline, const Project& project, const Recipe& saved, const Job& job) {
    const Experiment& experiment = project.experiment;
    RunPtr run = tunedRun(pipeline, experiment, job, {.onTable = keepFreedMemory, .onEstimate = announceLongWait});
    if (const std::optional<Warning> misfit = decisionMisfit(*run, experiment.decision))
        throw InputError(misfit->message);
    const bool sameData = experiment.recipe.data == saved.data && experiment.recipe.validation == saved.validation;
    const std::optional<Warning> change = sameData ? dataChange(*run, project.fingerprint) : std::nullopt;
    if (!change)
        return run;
    auto warned = std::make_shared<Run>(*run);
    warned->warnings.push_back(*change);
    return warned;
}

void writePlots(const Plate& plate, const PlotFormat& format, const QString& folder, const Job& job) {
    if (const auto* table = std::get_if<TableFormat>(&format))
        writeNumbers(plate, folder, *table, job);
    else
        writeFigures(plate, folder, std::get<FileFormat>(format), job);
}

} // namespace

bool runDraws(const QStringList& arguments) {
    return std::ranges::any_of(arguments, [](const QString& argument) {
        return argument.startsWith("--plots") || argument.startsWith("--report") || argument.startsWith("--animation");
    });
}

void runCommand(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Trains an experiment and prints its report as JSON."));
    parser.addPositionalArgument("EXPERIMENT", Text::tr("An experiment or a project."), "run EXPERIMENT");
    parser.addOptions(
        {{"plots", Text::tr("Write every figure that applies into this folder."), "DIR"},
         {"figure", Text::tr("Write, animate or report this figure; repeatable."), "ID[:OPTION=VALUE,...]"},
         {"animation", Text::tr("Write an animated GIF."), "FILE"},
         {"predictions", Text::tr("Write each scored row: CSV, or a workbook if the name ends in .xlsx."), "FILE"},
         {"report", Text::tr("Write a report to read: HTML, or PDF if the name ends in .pdf."), "FILE"},
         {"model", Text::tr("Save the fitted model, for the predict command."), "FILE"},
         {"python", Text::tr("Write the experiment as a scikit-learn script."), "FILE"},
         {"clinical-words", Text::tr("Use the words of medicine, such as sensitivity and PPV.")}});
    addFigureOptions(parser);
    if (!parseArguments(parser, arguments, 1))
        return;
    setWording(parser.isSet("clinical-words") ? Wording::Clinical : Wording::Plain);
    const PlotFormat format = plotFormatOf(parser);
    const Page page = pageOf(parser, 1);
    const Animation animation = animationOf(parser);
    ReportOptions reportOptions = reportOptionsOf(parser);
    std::vector<PanelState> panels;
    for (const QString& figure : parser.values("figure"))
        panels.push_back(panelNamed(figure));
    if (!panels.empty() && !runDraws(arguments))
        throw InputError(
            Text::tr("--figure needs --plots, which names the folder to write to, --animation or --report."));

    Project project = loadProject(parser.positionalArguments()[1]);
    const Recipe saved = project.experiment.recipe;
    const QStringList savedInputs = inputFiles(project) << parser.positionalArguments()[1];
    project.experiment = withAssignments(project.experiment, parser);
    validate(project.experiment);
    const ProtectedFiles inputs(savedInputs + inputFiles(project));
    checkOutputs(parser);

    const Job job;
    Pipeline pipeline;
    const RunPtr run = trained(pipeline, project, saved, job);
    const Decision& decision = project.experiment.decision;
    const Verdict verdict = decide(*run, decision);
    if (runDraws(arguments)) {
        const View view = viewOf(run, project, pipeline, job);
        const auto plateOf = [&, built = askedFigures(panels, view, job)](const std::vector<PanelState>& otherwise) {
            return Plate{.view = view,
                         .cursor = {verdict.threshold, decision},
                         .panels = panels.empty() ? otherwise : panels,
                         .page = page,
                         .built = built,
                         .fitsRows = !parser.isSet("size"),
                         .byName = !panels.empty()};
        };
        if (parser.isSet("plots"))
            writePlots(plateOf(everyPanelOf(project, view)), format, parser.value("plots"), job);
        if (parser.isSet("animation")) {
            Plate plate = plateOf(project.panels.empty() ? panelsFor(view) : project.panels);
            plate.page = pageOf(parser, plate.panels.size());
            writeGif(plate, animation, parser.value("animation"), job);
        }
        reportOptions.panels = panels.empty() ? project.panels : panels;
        if (parser.isSet("report"))
            writeReport(view, decision, reportOptions, parser.value("report"), job);
    }
    if (parser.isSet("predictions"))
        writePredictions(*run, verdict.threshold, parser.value("predictions"), job);
    if (parser.isSet("model")) {
        if (const QString notice = heldRowsNotice(*run->fit); !notice.isEmpty())
            printError(notice);
        saveModel(modelOf(*run, verdict.threshold), parser.value("model"));
    }
    if (parser.isSet("python"))
        writePythonScript(*run, verdict.threshold, parser.value("python"), job);
    printOut(QJsonDocument(report(*run, verdict, decision)).toJson());
}

} // namespace cutpoint
