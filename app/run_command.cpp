#include "app/commands.h"
#include "app/console.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/experiment/experiment_json.h"
#include "core/experiment/fields.h"
#include "core/pipeline/pipeline.h"
#include "core/pipeline/report.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace cutpoint {
namespace {

Experiment withAssignment(const Experiment& experiment, const QString& assignment) {
    if (!assignment.contains('='))
        throw InputError(Text::tr("--set needs KEY=VALUE, such as model.l2=0.01, not %1.").arg(quoted(assignment)));
    const QString text = assignment.section('=', 1);
    const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    return edited(experiment, assignment.section('=', 0, 0), parsed.size() == 1 ? parsed[0] : text);
}

} // namespace

void runCommand(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addPositionalArgument("EXPERIMENT", Text::tr("An experiment or a project."), "run EXPERIMENT");
    parser.addOptions({{"set", Text::tr("Override one setting; repeatable."), "KEY=VALUE"}});
    if (!parseArguments(parser, arguments, 1))
        return;
    const QString path = parser.positionalArguments()[1];
    Experiment experiment = experimentFromJson(readJsonFile(path), QFileInfo(path).absolutePath());
    for (const QString& assignment : parser.values("set"))
        experiment = withAssignment(experiment, assignment);
    validate(experiment);

    const Job job;
    RunPtr run = Pipeline().run(experiment.recipe, job);
    if (experiment.decision.rule != Rule::None)
        run = withTuningScores(run, job);
    printOut(QJsonDocument(report(*run, decide(*run, experiment.decision))).toJson());
}

} // namespace cutpoint
