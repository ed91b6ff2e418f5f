loopgraph_library(panels
    SOURCES assists.cpp binding.cpp bulk_dialogs.cpp command_palette.cpp declarations.cpp entry_list.cpp
            fields.cpp follow.cpp form.cpp inspector.cpp look.cpp outline.cpp owner_forms.cpp search_field.cpp
            shared_forms.cpp text_field.cpp transition_form.cpp transition_list.cpp word_offer.cpp
    USES loopgraph::document Qt6::Widgets
    USES_PRIVATELY loopgraph::diagram loopgraph::player loopgraph::shell)
set_target_properties(loopgraph_panels PROPERTIES AUTOMOC ON)
