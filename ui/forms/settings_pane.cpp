#include "ui/forms/settings_pane.h"

#include "core/experiment/keys.h"
#include "ui/document/document.h"
#include "ui/forms/columns_dialog.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"
#include "ui/forms/table_dialogs.h"
#include "ui/forms/terms_dialog.h"
#include "ui/style/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace cutpoint {

SettingsPane::SettingsPane(Document& document, QWidget* parent) : QScrollArea(parent), document_(document) {
    setAccessibleName(tr("Settings"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidgetResizable(true);

    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    for (const auto make : {makeDataSection, makeLabelSection, makeValidationSection, makeFeaturesSection,
                            makeModelSection, makeSolverSection, makePinsSection})
        column->addWidget(sections_.emplace_back(make(document, sheet)));
    column->addStretch();
    setWidget(sheet);
    fitText();
}

bool SettingsPane::reveal(const QString& key) {
    if (!document_.view().table)
        return false;
    if (key == keys::dataFilter) {
        openFilterDialog(document_, this);
        return true;
    }
    if (key == keys::dataComputed) {
        openFormulaDialog(document_, failedFormula(document_), this);
        return true;
    }
    if (key == keys::dataColumns || key == keys::featuresLog || key == keys::featuresReference) {
        (new ColumnsDialog(document_, this))->open();
        return true;
    }
    if (key == keys::featuresUnits || key == keys::featuresSplines || key == keys::featuresProducts) {
        (new TermsDialog(document_, this))->open();
        return true;
    }
    for (Section* section : sections_) {
        QWidget* control = section->uncover(key);
        if (!control)
            continue;
        widget()->layout()->activate();
        ensureWidgetVisible(control);
        control->setFocus(Qt::ShortcutFocusReason);
        if (auto* picker = qobject_cast<Picker*>(control))
            picker->showPopup();
        return true;
    }
    return false;
}

void SettingsPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange && widget())
        fitText();
    QScrollArea::changeEvent(event);
}

// The pane never scrolls sideways, and the window has a use for those arrows.
void SettingsPane::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        event->ignore();
    else
        QScrollArea::keyPressEvent(event);
}

void SettingsPane::fitText() {
    const int em = screenTheme().textSize;
    setFixedWidth(70 * em / 3);
    widget()->layout()->setContentsMargins(em / 2, em / 2, em / 2, 0);
    widget()->layout()->setSpacing(em);
}

} // namespace cutpoint
