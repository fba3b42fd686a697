#include "ui/panels/table_clipboard.h"

#include "core/base/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace cutpoint {

void checkCopySize(qint64 cells) {
    constexpr qint64 most = 500'000;
    if (cells > most)
        throw InputError(Text::tr("Over %1 cells are too many to copy. Search for fewer rows, or save them as a file.")
                             .arg(formatCount(most)));
}

TableClipping::TableClipping(TitledSheet table) {
    checkCopySize(table.sheet.rows.size() * table.sheet.headers.size());
    table.sheet = withoutHistograms(std::move(table.sheet));
    text_ = toTabbedText(table.sheet);
    html_ = toPastableHtml(table);
}

void TableClipping::putOnClipboard() const {
    auto* data = new QMimeData;
    data->setText(text_);
    data->setHtml(html_);
    QGuiApplication::clipboard()->setMimeData(data);
}

} // namespace cutpoint
