#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/sections.h"
#include "ui/style/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace cutpoint {
namespace {

/// A button that is a stroke in a pin's colour.
class PinSwatch : public QToolButton {
public:
    explicit PinSwatch(Ink ink) : ink_(ink) {
        setAutoRaise(true);
        setMinimumWidth(24);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QToolButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(screenTheme().colour(ink_), 4 * screenTheme().scale(), Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(6, height() / 2.0, width() - 6, height() / 2.0));
    }

private:
    Ink ink_;
};

/// The pin at one place of the list: its colour, which brings its settings back, its name and a button that removes it.
class PinRow : public QWidget {
public:
    PinRow(Document& document, std::size_t index) : name_(new QLineEdit) {
        const QString key = "pin." + QString::number(index);
        identify(name_, {key, Text::tr("Name of pinned run %1").arg(index + 1)});
        connect(name_, &QLineEdit::editingFinished, this, [this, &document, index] {
            const QString typed = name_->text().simplified();
            const bool renamed = name_->isModified() && !typed.isEmpty() && index < document.view().pins.size();
            name_->setText(shown_);
            if (renamed)
                document.renamePin(index, typed);
            name_->setCursorPosition(0);
        });

        auto* restore = new PinSwatch(seriesInk(index));
        identify(restore, {key + ".restore", Text::tr("Use the settings of pinned run %1").arg(index + 1),
                           Text::tr("Brings back the settings of this pinned run.")});
        connect(restore, &QToolButton::clicked, this, [&document, index] { document.restorePin(index); });

        auto* remove = new QToolButton;
        identify(remove, {key + ".remove", Text::tr("Remove pinned run %1").arg(index + 1),
                          Text::tr("Removes this pinned run.")});
        remove->setText("×");
        remove->setAutoRaise(true);
        connect(remove, &QToolButton::clicked, this, [&document, index] { document.removePin(index); });

        auto* line = new QHBoxLayout(this);
        line->setContentsMargins({});
        line->setSpacing(2);
        line->addWidget(restore);
        line->addWidget(name_);
        line->addWidget(remove);
    }

    void showName(const QString& name) {
        if (std::exchange(shown_, name) == name || name_->isModified())
            return;
        name_->setText(name);
        name_->setCursorPosition(0);
        name_->setToolTip(asPlainText(name));
    }

private:
    QLineEdit* name_;
    QString shown_;
};

} // namespace

Section* makePinsSection(Document& document, QWidget* parent) {
    QLabel* hint = makeNote();
    hint->setText(Text::tr("Click a colour to go back"));
    auto* section = new Section(document, Text::tr("Pinned"), hint, parent);
    const auto rows = std::make_shared<std::vector<PinRow*>>();
    const auto show = [&document, section, rows] {
        const std::vector<Pin>& pins = document.view().pins;
        while (rows->size() < pins.size())
            section->layout()->addWidget(rows->emplace_back(new PinRow(document, rows->size())));
        for (std::size_t index = 0; index < rows->size(); ++index) {
            (*rows)[index]->setHidden(index >= pins.size());
            if (index < pins.size())
                (*rows)[index]->showName(pins[index].name);
        }
        section->setHidden(pins.empty());
    };
    QObject::connect(&document, &Document::viewChanged, section, show);
    show();
    return section;
}

} // namespace cutpoint
