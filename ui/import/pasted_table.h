#pragma once

#include "core/experiment/experiment.h"

#include <QString>

namespace cutpoint {

/// The source for a table copied from a spreadsheet or a text. Throws an InputError if the text is no more than a line.
DataSource pastedTable(const QString& text);

} // namespace cutpoint
