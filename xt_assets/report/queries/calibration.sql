select 'all' as part, model, variant, bin, predicted, observed, n from model_calibration
