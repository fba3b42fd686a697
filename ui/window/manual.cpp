#include "ui/window/manual.h"

#include "core/base/files.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBrowser>

namespace cutpoint {

Manual::Manual(QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Cutpoint %1 manual").arg(CUTPOINT_VERSION));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* contents = new QListWidget;
    auto* page = new QTextBrowser;
    contents->setAccessibleName(tr("Contents"));
    page->setAccessibleName(tr("Page"));
    page->document()->setDocumentMargin(16);

    // The README's table of pages is the one table of contents.
    static const QRegularExpression entry(R"(^\| \[(.+?)\]\((docs/.+?)\))", QRegularExpression::MultilineOption);
    QList<QUrl> pages;
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(readFile(":/README.md")))) {
        contents->addItem(match.captured(1));
        pages << QUrl("qrc:/" + match.captured(2));
    }
    contents->setFixedWidth(contents->sizeHintForColumn(0) + 24);
    contents->setSpacing(3);

    auto* layout = new QHBoxLayout(this);
    layout->addWidget(contents);
    layout->addWidget(page, 1);
    resize(980, 660);

    connect(contents, &QListWidget::currentRowChanged, page, [=](int index) { page->setSource(pages.value(index)); });
    connect(page, &QTextBrowser::sourceChanged, contents, [=] {
        const QSignalBlocker blocker(contents);
        contents->setCurrentRow(static_cast<int>(pages.indexOf(page->source().adjusted(QUrl::RemoveFragment))));
    });
    contents->setCurrentRow(0);
}

} // namespace cutpoint
