fairsweep_program(fairsweep-tokenizer-bench PCH service_pch DEPS fairsweep_tokenizers)
