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

/// The pin at one place of the list: its colour, its name and a button that removes it.
class PinRow : public QWidget {
public:
    PinRow(Document& document, std::size_t index) : ink_(seriesInk(index)), name_(new QLineEdit) {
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

        auto* remove = new QToolButton;
        identify(remove, {key + ".remove", Text::tr("Remove pinned run %1").arg(index + 1),
                          Text::tr("Removes this pinned run.")});
        remove->setText("×");
        remove->setAutoRaise(true);
        connect(remove, &QToolButton::clicked, this, [&document, index] { document.removePin(index); });

        auto* line = new QHBoxLayout(this);
        line->setContentsMargins(swatchRoom, 0, 0, 0);
        line->setSpacing(2);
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

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(screenTheme().colour(ink_), 4 * screenTheme().scale(), Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(4, height() / 2.0, swatchRoom - 9, height() / 2.0));
    }

private:
    static constexpr int swatchRoom = 26;

    Ink ink_;
    QLineEdit* name_;
    QString shown_;
};

} // namespace

Section* makePinsSection(Document& document, QWidget* parent) {
    QLabel* hint = makeNote();
    hint->setText(Text::tr("Click a name to change it"));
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
