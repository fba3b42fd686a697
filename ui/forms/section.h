#pragma once

#include <QWidget>

#include <functional>
#include <vector>

class QToolButton;

namespace cutpoint {

class Document;

/// A heading beside the control that matters most, over rows of others that are each shown only while they apply.
class Section : public QWidget {
public:
    using Condition = std::function<bool()>;
    /// A seldom used field waits behind a button while it has its default value.
    enum class Use { Often, Seldom };

    Section(Document& document, const QString& title, QWidget* main, QWidget* parent);

    /// Without an editor, it gets the one that suits the field.
    void addField(const QString& key, Use use = Use::Often, QWidget* editor = nullptr);
    /// Controls side by side, after a label if there is one. A row without a condition always applies.
    void addRow(const QString& label, const std::vector<QWidget*>& controls, const Condition& applies = {});

    Condition fieldApplies(const QString& key) const;

    /// Shows the control with this object name and returns it. If it does not apply, returns the nearest one above,
    /// which is where that is decided. Null if the section has no such control.
    QWidget* uncover(const QString& key);

protected:
    void showRows();

    Document& document_;

private:
    struct Line {
        QWidget* widget = nullptr;
        QWidget* control = nullptr;
        Condition applies;
        Condition hasDefault; ///< for a seldom used field alone
    };

    void showRow(const Line& row);

    QToolButton* more_;
    QStringList seldomUsed_;
    std::vector<Line> rows_;
};

} // namespace cutpoint
