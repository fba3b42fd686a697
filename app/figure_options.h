#pragma once

#include "core/output/report_content.h"
#include "ui/export/animation.h"
#include "ui/export/table_files.h"

#include <QCommandLineParser>

// The options of `run` that say how figures, animations and the report look. Each reader throws an InputError.

namespace cutpoint {

void addFigureOptions(QCommandLineParser& parser);

/// Pictures, or the numbers behind them.
using PlotFormat = std::variant<FileFormat, TableFormat>;
PlotFormat plotFormatOf(const QCommandLineParser& parser);
/// For a page of so many figures.
Page pageOf(const QCommandLineParser& parser, std::size_t figures);
Animation animationOf(const QCommandLineParser& parser);
/// Without panels.
ReportOptions reportOptionsOf(const QCommandLineParser& parser);

} // namespace cutpoint
