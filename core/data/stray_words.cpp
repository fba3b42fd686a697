#include "core/data/stray_words.h"

#include "core/base/text.h"
#include "core/data/column_remedies.h"

namespace cutpoint {

void refuseStrays(const Table& table, const Column& column, const DataSource& source) {
    if (column.strays.empty())
        return;
    QStringList words;
    for (const StrayWord& stray : column.strays)
        words << stray.text;
    const StrayWord& first = column.strays.front();
    QString message = Text::tr("%1, line %2: the column %3 holds numbers, but this cell reads %4.")
                          .arg(table.name, QString::number(first.line), quoted(column.name), quoted(first.text));
    if (column.strays.size() > 1)
        message += " " + Text::tr("Cells like it: %1.").arg(formatCount(column.strays.size()));
    throw InputError(message + " " +
                         Text::tr("Mend the file, treat such words as missing, or read the column as categories "
                                  "(data.columns)."),
                     treatAsMissing(words, table, column, source));
}

} // namespace cutpoint
