#include "ui/import/encoding_chooser.h"

#include "ui/import/override_box.h"
#include "ui/style/widgets.h"

#include <QCommandLinkButton>
#include <QGridLayout>
#include <QRegularExpression>
#include <QStringDecoder>

namespace cutpoint {
namespace {

constexpr int buttonColumns = 2;
constexpr int sampleLetters = 36;

/// Empty unless the bytes make lines of printable text.
QString spelledIn(const QString& encoding, const QByteArray& lines) {
    static const QRegularExpression unprintable(R"([^\P{Cc}\t\r\n]|[\p{Co}\p{Cn}\x{fffd}])");
    QStringDecoder decoder(qPrintable(encoding));
    const QString text = decoder(lines);
    return decoder.hasError() || text.contains(unprintable) || !text.contains('\n') ? QString() : text;
}

} // namespace

EncodingChooser::EncodingChooser() {
    setAccessibleName(tr("The file's words in each encoding"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
}

bool EncodingChooser::offer(const QByteArray& lines) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setAlignment(Qt::AlignTop);
    QStringList offered;
    for (const OverrideBox::Choice& encoding : OverrideBox::encodings()) {
        const QString text = spelledIn(encoding.value, lines);
        if (text.isEmpty() || offered.contains(text))
            continue;
        QString words = text.trimmed().replace('\n', ", ").simplified();
        words = fontMetrics().elidedText(words, Qt::ElideRight, sampleLetters * fontMetrics().averageCharWidth());
        auto* button = new QCommandLinkButton(asButtonText(words), encoding.name);
        button->setObjectName(encoding.value);
        button->setIcon({});
        connect(button, &QPushButton::clicked, this, [this, value = encoding.value] { Q_EMIT chosen(value); });
        const auto place = static_cast<int>(offered.size());
        grid->addWidget(button, place / buttonColumns, place % buttonColumns);
        offered << text;
    }
    setWidget(page);
    return !offered.isEmpty();
}

} // namespace cutpoint
