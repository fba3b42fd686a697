#include "ui/lessons/sharing_dialog.h"

#include "core/base/text.h"
#include "ui/style/button_box.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace cutpoint {

void askWhatToShare(QWidget* parent, const CarriedData& data, const std::function<void(const Omissions&)>& then) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(Text::tr("What students will get"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QLabel* summary = wrappedLabel(Text::tr("Students will get every row of %1, even any that you have filtered out or "
                                            "erased.\n\nThe steps use these columns, so they go in: %2.")
                                       .arg(data.files.join(", "), quotedList(data.usedColumns, 40)));
    summary->setObjectName("sharingSummary");
    QLabel* advice = wrappedLabel(Text::tr("The other columns are left out. Tick any that students should have."));
    auto* unused = new QListWidget;
    unused->setObjectName("sharingColumns");
    unused->setAccessibleName(Text::tr("Other columns to include"));
    for (const QString& name : data.unusedColumns)
        (new QListWidgetItem(name, unused))->setCheckState(Qt::Unchecked);
    auto* sheets = new QCheckBox(Text::tr("If no column is left out, include the file's other sheets"));
    auto* buttons = new ButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(Text::tr("Save the copy…"), QDialogButtonBox::AcceptRole);
    save->setObjectName("sharingSave");

    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{summary, advice, unused, sheets, buttons})
        layout->addWidget(part);
    advice->setHidden(data.unusedColumns.isEmpty());
    unused->setHidden(data.unusedColumns.isEmpty());
    sheets->setHidden(!data.hasOtherSheets);
    save->setDefault(true);
    dialog->setMinimumWidth(43 * screenTheme().textSize);

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [unused, sheets, then] {
        Omissions omissions{.otherSheets = !sheets->isChecked()};
        for (int index = 0; index < unused->count(); ++index)
            if (unused->item(index)->checkState() == Qt::Unchecked)
                omissions.columns << unused->item(index)->text();
        then(omissions);
    });
    dialog->open();
}

} // namespace cutpoint
