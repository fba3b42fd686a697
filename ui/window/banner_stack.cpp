#include "ui/window/banner_stack.h"

#include "ui/document/document.h"

#include <QBoxLayout>
#include <QEvent>

namespace cutpoint {

BannerStack::BannerStack(QWidget* banner, QWidget* plots, Document& document) : banner_(banner), plots_(plots) {
    const bool hidden = banner->isHidden();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plots);
    banner->setParent(this);
    banner->setHidden(hidden);
    banner->setAutoFillBackground(true);
    banner->installEventFilter(this);
    plots->installEventFilter(this);
    connect(&document, &Document::opened, this, [this] { opening_ = true; });
    // Queued, so that the banner has laid out the first messages.
    const auto followOpening = [this, &document] {
        if (!opening_)
            return;
        makeRoom();
        const RunPtr& run = document.wholeRun();
        opening_ = !run || run->state == Run::State::Training;
    };
    connect(&document, &Document::statusChanged, this, followOpening, Qt::QueuedConnection);
}

int BannerStack::placeBanner() {
    if (banner_->isHidden())
        return 0;
    const int height = banner_->hasHeightForWidth() ? banner_->heightForWidth(width()) : banner_->sizeHint().height();
    banner_->setGeometry(0, 0, width(), height);
    return height;
}

void BannerStack::makeRoom() {
    constexpr int gap = 4;
    const int height = placeBanner();
    layout()->setContentsMargins(0, height > 0 ? height + gap : 0, 0, 0);
}

bool BannerStack::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool changed = watched == banner_ && (type == QEvent::LayoutRequest || type == QEvent::ShowToParent ||
                                                type == QEvent::HideToParent);
    if (changed && plots_->underMouse() && !opening_)
        placeBanner();
    else if (changed || (watched == plots_ && type == QEvent::Leave))
        makeRoom();
    return false;
}

void BannerStack::resizeEvent(QResizeEvent*) {
    makeRoom();
}

} // namespace cutpoint
