package config

import "go.yaml.in/yaml/v3"

// File returns a settings file with the wanted settings that have a value, each under its explanation.
func (s Settings) File(wanted func(key string) bool) []byte {
	root := yaml.Node{Kind: yaml.MappingNode}
	for _, setting := range All() {
		if value := *setting.value(&s); value != "" && wanted(setting.Key) {
			var key, text yaml.Node
			key.SetString(setting.Key)
			text.SetString(value)
			key.HeadComment, root.Content = setting.Help, append(root.Content, &key, &text)
		}
	}
	data, _ := yaml.Marshal(&root) // texts always encode
	return data
}
