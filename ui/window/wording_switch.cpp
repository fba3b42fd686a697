#include "ui/window/wording_switch.h"

#include "ui/document/document.h"
#include "ui/window/preferences.h"

#include <QComboBox>

namespace cutpoint {

WordingSwitch::WordingSwitch(QWidget& window, Document& document) : QObject(&window), document_(document) {
    for (QObject* part : window.findChildren<QObject*>()) {
        for (const char* property : {"text", "toolTip", "accessibleName", "accessibleDescription"})
            note({part, property, 0, part->property(property).toString()});
        if (const auto* list = qobject_cast<QComboBox*>(part))
            for (int item = 0; item < list->count(); ++item)
                note({part, nullptr, item, list->itemText(item)});
    }
    choose(preferredWording());
}

// The next window must be built in plain words too.
WordingSwitch::~WordingSwitch() {
    setWording(Wording::Plain);
}

void WordingSwitch::note(Label label) {
    if (inClinicalWords(label.plain) != label.plain)
        labels_.push_back(std::move(label));
}

void WordingSwitch::choose(Wording chosen) {
    if (chosen == wording())
        return;
    setWording(chosen);
    for (const auto& [owner, property, item, plain] : labels_) {
        auto* list = qobject_cast<QComboBox*>(owner);
        if (!owner)
            continue;
        // A text that its control has since replaced is no longer ours.
        const QString now = property ? owner->property(property).toString() : list->itemText(item);
        if (now != plain && now != inClinicalWords(plain))
            continue;
        if (property)
            owner->setProperty(property, worded(plain));
        else
            list->setItemText(item, worded(plain));
    }
    document_.reword();
}

} // namespace cutpoint
