#include "ui/import/pasted_table.h"

#include "core/base/problem.h"
#include "core/base/text.h"

namespace cutpoint {

DataSource pastedTable(const QString& text) {
    const QStringView lines = QStringView(text).trimmed();
    if (!lines.contains('\n') && !lines.contains('\r'))
        throw InputError(Text::tr("The clipboard holds no table. Copy its rows, with their header, and paste again."));
    return {.file = Text::tr("Pasted table"), .embedded = text.toUtf8()};
}

} // namespace cutpoint
