#include "ui/panels/panel_footer.h"

#include "ui/charts/text_block.h"
#include "ui/document/document.h"
#include "ui/panels/figure_feed.h"
#include "ui/panels/flat_button.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace cutpoint {

PanelFooter::PanelFooter(Document& document, FigureFeed& feed, QWidget* parent)
    : QWidget(parent), document_(document), feed_(feed), words_(new QLabel(this)), progress_(new QProgressBar(this)),
      button_(new QPushButton(this)) {
    words_->setTextFormat(Qt::PlainText);
    words_->setWordWrap(true);
    words_->setAlignment(Qt::AlignHCenter);
    words_->setForegroundRole(QPalette::PlaceholderText);
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);
    button_->setFocusPolicy(Qt::TabFocus);
    auto* const row = new QHBoxLayout;
    row->addWidget(progress_, 1);
    row->addWidget(button_, 0, Qt::AlignHCenter);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 4, 2);
    layout->setSpacing(4);
    layout->addWidget(words_);
    layout->addLayout(row);

    poll_.setInterval(50);
    connect(&poll_, &QTimer::timeout, this, &PanelFooter::refresh);
    connect(&feed, &FigureFeed::statusChanged, this, &PanelFooter::refresh);
    connect(&document, &Document::experimentChanged, this, &PanelFooter::refresh);
    connect(button_, &QPushButton::clicked, this, &PanelFooter::act);
    refresh();
}

void PanelFooter::setWords(const QString& words) {
    words_->setText(words);
    refresh();
}

void PanelFooter::setRemedy(const std::optional<Remedy>& remedy) {
    remedy_ = remedy;
    refresh();
}

void PanelFooter::setPanelSize(QSize size) {
    panelSize_ = size;
    fitText();
}

void PanelFooter::fitText() {
    const int full = screenTheme().textSize;
    const int usual = Theme().textSize;
    const int width = panelSize_.width() - 20; // less the margins of the panel and the footer
    // The footer leaves the room to the figure, whose own large text often has to shrink.
    const int most = std::max(std::min(full, usual), 3 * full / 4);
    int size = std::min(finePrint(full), most);
    while (size > usual && TextBlock(words_->text(), chartFont(size), width).height() > panelSize_.height() / 8.0)
        --size;
    words_->setFont(chartFont(size));

    const int needed = fontMetrics().horizontalAdvance(button_->text()) + 2 * full;
    QFont font;
    font.setPixelSize(std::clamp(full * width / needed, std::min(most, usual), most));
    button_->setFont(font);
}

void PanelFooter::refresh() {
    const auto progress = feed_.progress();
    if (progress) {
        progress_->setValue(static_cast<int>(100 * *progress));
        poll_.start();
    } else {
        poll_.stop();
    }
    // A remedy that has been taken has nothing left to offer.
    const bool offered =
        remedy_ && (remedy_->value.isUndefined() || field(remedy_->key).get(document_.experiment()) != remedy_->value);
    button_->setText(progress               ? tr("Cancel")
                     : feed_.wasCancelled() ? tr("Start again")
                     : offered              ? asButtonText(remedy_->label)
                                            : QString());
    fitText();
    progress_->setVisible(progress.has_value());
    button_->setVisible(!button_->text().isEmpty());
    words_->setVisible(!words_->text().isEmpty());
    setVisible(!button_->isHidden() || !words_->isHidden());
}

void PanelFooter::act() {
    if (feed_.progress())
        feed_.cancel();
    else if (feed_.wasCancelled())
        feed_.retry();
    else if (const auto remedy = remedy_)
        document_.applyRemedy(*remedy);
}

} // namespace cutpoint
