#include "ui/window/manual.h"

#include "core/base/files.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTextTable>

#include <algorithm>

namespace cutpoint {
namespace {

/// Qt sets Markdown without space, in heavy tables, and with pictures at their full size.
class ManualPage : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        constexpr int pictureWidth = 720;
        QImage picture = QImage::fromData(resource.toByteArray())
                             .scaledToWidth(qRound(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

protected:
    /// A page takes its spacing and colours from the theme as it is loaded.
    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (source().isEmpty() || (event->type() != QEvent::FontChange && event->type() != QEvent::PaletteChange))
            return;
        const int scrolled = verticalScrollBar()->value();
        reload();
        verticalScrollBar()->setValue(scrolled);
    }

    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        QTextCursor edit(document());
        edit.beginEditBlock();
        spaceParagraphs();
        for (QTextFrame* frame : document()->rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame))
                lighten(*table);
        edit.endEditBlock();
    }

private:
    void spaceParagraphs() {
        const int em = font().pixelSize();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextCursor cursor(block);
            if (cursor.currentTable())
                continue;
            QTextBlockFormat format = block.blockFormat();
            const bool code = format.hasProperty(QTextFormat::BlockCodeLanguage);
            format.setTopMargin(code ? 0 : format.headingLevel() > 1 ? 1.5 * em : 0.6 * em);
            format.setBottomMargin(code ? 0 : 0.6 * em);
            format.setNonBreakableLines(false);
            if (code)
                format.setBackground(palette().alternateBase());
            cursor.setBlockFormat(format);
        }
    }

    void lighten(QTextTable& table) const {
        QTextTableFormat format = table.format();
        format.setBorderCollapse(true);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(palette().mid());
        format.setCellSpacing(0);
        format.setCellPadding(5);
        format.setTopMargin(8);
        table.setFormat(format);
    }
};

} // namespace

Manual::Manual(QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Cutpoint %1 manual").arg(CUTPOINT_VERSION));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* contents = new QListWidget;
    auto* page = new ManualPage;
    contents->setAccessibleName(tr("Contents"));
    page->setAccessibleName(tr("Page"));
    page->document()->setDocumentMargin(16);

    // The README's table of pages is the one table of contents.
    static const QRegularExpression entry(R"(^\| \[(.+?)\]\((docs/.+?)\))", QRegularExpression::MultilineOption);
    QList<QUrl> pages;
    QString widest;
    const QString forUsers = QString::fromUtf8(readFile(":/README.md")).section("# For developers", 0, 0);
    for (const QRegularExpressionMatch& match : entry.globalMatch(forUsers)) {
        contents->addItem(match.captured(1));
        widest = std::ranges::max(widest, match.captured(1), {}, &QString::size);
        pages << QUrl("qrc:/" + match.captured(2));
    }
    contents->setSpacing(3);
    fitToText(*contents, widest + "MM");

    auto* layout = new QHBoxLayout(this);
    layout->addWidget(contents);
    layout->addWidget(page, 1);
    resizeForText(*this, {1020, 660});

    connect(contents, &QListWidget::currentRowChanged, page, [=](int index) { page->setSource(pages.value(index)); });
    connect(page, &QTextBrowser::sourceChanged, contents, [=](const QUrl& source) {
        const QSignalBlocker blocker(contents);
        contents->setCurrentRow(static_cast<int>(pages.indexOf(source.adjusted(QUrl::RemoveFragment))));
    });
    contents->setCurrentRow(0);
}

} // namespace cutpoint
