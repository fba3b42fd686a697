#include "app/commands.h"
#include "app/console.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/output/predictions.h"
#include "core/project/project.h"

namespace cutpoint {

void predictCommand(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Text::tr("Scores the rows of a table with a saved model, and prints them as CSV."));
    parser.addPositionalArgument("MODEL", Text::tr("A saved model."), "predict MODEL");
    parser.addPositionalArgument("DATA", Text::tr("A table with the model's columns; it needs no label."));
    parser.addOption({"output", Text::tr("Write to this file instead."), "FILE"});
    parser.addOption(
        {"reasons", Text::tr("Add each row's main reasons, and the cells that are unlike any in training.")});
    if (!parseArguments(parser, arguments, 2))
        return;
    for (const QString& assignment : parser.values("set"))
        if (!assignment.startsWith("data."))
            throw InputError(Text::tr("predict takes only data settings, such as --set data.encoding=windows-1252."));

    const SavedModel model = loadModel(parser.positionalArguments()[1]);
    const Experiment reading = withAssignments({{.data = {.file = parser.positionalArguments()[2]}}}, parser);
    const ProtectedFiles inputs(filesOf(reading.recipe.data) << parser.positionalArguments()[1]);
    checkNotProtected(parser.value("output"));
    const Job job;
    const Predictions predictions =
        predict(model, reading.recipe.data, job, parser.isSet("reasons") ? Reasons::Given : Reasons::Omitted);
    for (const Warning& warning : predictions.warnings)
        printError(warning.message);
    if (parser.isSet("output"))
        writePredictions(predictions, parser.value("output"), job);
    else
        writeStandardOutput([&](QIODevice& output) { writePredictions(predictions, output, job); });
}

} // namespace cutpoint
