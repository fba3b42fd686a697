#include "ui/forms/picker.h"

#include "core/base/text.h"
#include "ui/style/search_list.h"
#include "ui/style/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QScreen>
#include <QStylePainter>

namespace cutpoint {
namespace {

class PickerPopup : public QFrame {
public:
    PickerPopup(const Offer& offer, Picker* picker)
        : QFrame(picker, Qt::Popup), picker_(picker), list_(new SearchList(offer, picker->accessibleName())) {
        setAttribute(Qt::WA_DeleteOnClose);
        // Or a click on the box would close the list and open it again.
        setAttribute(Qt::WA_NoMouseReplay);
        setFrameShape(QFrame::StyledPanel);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 6, 6, 6);
        column->addWidget(list_);
        if (offer.many) {
            column->addLayout(makeTickButtons());
            connect(list_, &SearchList::chosen, this, &PickerPopup::reportTicked);
        } else {
            connect(list_, &SearchList::chosen, this, [this, names = offer.names](int place) {
                close();
                Q_EMIT picker_->picked({names[place]});
            });
        }
    }

    void dropDown() {
        const QRect room = picker_->screen()->availableGeometry();
        const QPoint below = picker_->mapToGlobal(picker_->rect().bottomLeft());
        resize(std::max(picker_->width(), 22 * screenTheme().textSize), sizeHint().height());
        move(std::min(below.x(), room.right() - width()),
             below.y() + height() <= room.bottom() ? below.y() : below.y() - picker_->height() - height());
        show();
    }

private:
    QLayout* makeTickButtons() {
        const auto tickShown = [this](bool ticked) {
            return [this, ticked] {
                list_->tickListed(ticked);
                reportTicked();
            };
        };
        auto* line = new QHBoxLayout;
        line->addWidget(makeButton(
            {"all", Text::tr("All"), Text::tr("Ticks all that are listed. Shift and a click ticks a range.")},
            tickShown(true)));
        line->addWidget(
            makeButton({"none", Text::tr("None"), Text::tr("Unticks all that are listed.")}, tickShown(false)));
        line->addWidget(makeButton({"done", Text::tr("Done")}, [this] { close(); }));
        return line;
    }

    void reportTicked() { Q_EMIT picker_->picked(list_->ticked()); }

    Picker* picker_;
    SearchList* list_;
};

} // namespace

Picker::Picker(const Identity& identity, std::function<Offer()> offer)
    : help_(identity.help), offer_(std::move(offer)) {
    identify(this, identity);
    addItem({});
}

void Picker::setSummary(const QString& summary) {
    if (summary != currentText())
        setItemText(0, summary);
}

void Picker::showPopup() {
    (new PickerPopup(offer_(), this))->dropDown();
    // The box took the press, and will never see its release.
    QComboBox::hidePopup();
}

void Picker::paintEvent(QPaintEvent*) {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(currentText(), Qt::ElideMiddle, room.width() - 2);
    setToolTip(option.currentText == currentText() ? help_ : asPlainText(currentText() + '\n' + help_));
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void Picker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down || event->key() == Qt::Key_Return)
        showPopup();
    else
        QComboBox::keyPressEvent(event);
}

} // namespace cutpoint
