#include "app/console.h"

#include "core/base/files.h"
#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/numeric/parallel.h"
#include "core/settings/fields.h"

#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <cstdio>

#ifdef Q_OS_WIN
#include <windows.h>
#endif

namespace cutpoint {
namespace {

std::optional<QJsonValue> parsedJson(const QString& text) {
    const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    return parsed.size() == 1 ? std::optional(parsed[0]) : std::nullopt;
}

/// JSON with each number made a string. As a number, a class or column named 1.10 would become 1.1.
QString withNumbersQuoted(QString json) {
    static const QRegularExpression numberOutsideStrings(R"("(?:[^"\\]|\\.)*+"(*SKIP)(*FAIL)|(-?\d[\d.eE+-]*))");
    return json.replace(numberOutsideStrings, R"("\1")");
}

} // namespace

#ifdef Q_OS_WIN
Utf8Console::Utf8Console() : codePageBefore_(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
}

Utf8Console::~Utf8Console() {
    SetConsoleOutputCP(codePageBefore_);
}
#endif

void printOut(const QByteArray& bytes) {
    writeStandardOutput([&](QIODevice& output) { output.write(bytes); });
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
        const QString key = assignment.section('=', 0, 0);
        const QString text = assignment.section('=', 1);
        const std::optional<QJsonValue> json = parsedJson(text);
        try {
            experiment = edited(experiment, key, json ? parsedJson(withNumbersQuoted(text)).value_or(text) : text);
        } catch (const InputError&) {
            // The setting does not take its numbers as text.
            experiment = edited(experiment, key, json.value_or(text));
        }
    }
    return experiment;
}

} // namespace cutpoint
