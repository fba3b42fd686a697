#include "app/console.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/numeric/parallel.h"
#include "core/settings/fields.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>

namespace cutpoint {

void printOut(const QByteArray& bytes) {
    const auto size = static_cast<std::size_t>(bytes.size());
    if (std::fwrite(bytes.data(), 1, size, stdout) != size || std::fflush(stdout) != 0)
        throw InputError(Text::tr("Cannot write to standard output."));
}

void printError(const QString& message) {
    std::fprintf(stderr, "cutpoint: %s\n", message.toUtf8().constData());
}

bool parseArguments(QCommandLineParser& parser, const QStringList& arguments, qsizetype positionalCount) {
    parser.addOptions({{"set", Text::tr("Override one setting; repeatable."), "KEY=VALUE"},
                       {"threads", Text::tr("Use at most this many threads. Results do not depend on it."), "N"},
                       {{"h", "help"}, Text::tr("Show this help.")}});
    if (!parser.parse(arguments))
        throw InputError(parser.errorText() + ' ' + Text::tr("Add --help for the options."));
    if (parser.isSet("help")) {
        printOut(parser.helpText().toUtf8());
        return false;
    }
    // The first is the command itself.
    if (parser.positionalArguments().size() != positionalCount + 1)
        throw InputError(parser.helpText().section('\n', 0, 0));
    if (parser.isSet("threads")) {
        const int threads = parser.value("threads").toInt();
        if (threads < 1)
            throw InputError(Text::tr("--threads needs a whole number from 1."));
        limitThreads(threads);
    }
    return true;
}

Experiment withAssignments(Experiment experiment, const QCommandLineParser& parser) {
    for (const QString& assignment : parser.values("set")) {
        if (!assignment.contains('='))
            throw InputError(Text::tr("--set needs KEY=VALUE, such as model.l2=0.01, not %1.").arg(quoted(assignment)));
        const QString text = assignment.section('=', 1);
        const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
        experiment = edited(experiment, assignment.section('=', 0, 0), parsed.size() == 1 ? parsed[0] : text);
    }
    return experiment;
}

} // namespace cutpoint
