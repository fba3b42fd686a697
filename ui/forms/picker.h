#pragma once

#include "ui/forms/controls.h"
#include "ui/style/pick_list.h"

#include <QComboBox>

namespace cutpoint {

/// Looks like a combo box, and drops down a list that can be searched and ticked, of any length.
class Picker : public QComboBox {
    Q_OBJECT

public:
    /// `offer` is asked each time the list opens.
    Picker(const Identity& identity, std::function<Offer()> offer);

    /// What the closed box reads.
    void setSummary(const QString& summary);
    void showPopup() override;

Q_SIGNALS:
    /// The one name chosen, or all that are ticked.
    void picked(const QStringList& names);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString help_;
    std::function<Offer()> offer_;
};

} // namespace cutpoint
