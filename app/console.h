#pragma once

#include "core/experiment/experiment.h"

#include <QCommandLineParser>

namespace cutpoint {

/// While this lives, a Windows console reads what is printed as UTF-8. Other systems' terminals do so anyway.
class Utf8Console {
#ifdef Q_OS_WIN
public:
    Utf8Console();
    ~Utf8Console();
    Q_DISABLE_COPY_MOVE(Utf8Console)

private:
    unsigned codePageBefore_;
#endif
};

void printOut(const QByteArray& bytes);
void printError(const QString& message);

/// Parses a command's arguments, of which `positionalCount` must be left over. Prints the help and returns false if
/// that was asked for; throws an InputError for anything that it does not know.
bool parseArguments(QCommandLineParser& parser, const QStringList& arguments, qsizetype positionalCount);

/// The experiment after each `--set KEY=VALUE`. A value is JSON if it can be, and otherwise text. Where a setting takes
/// text, a number keeps its spelling.
Experiment withAssignments(Experiment experiment, const QCommandLineParser& parser);

} // namespace cutpoint
