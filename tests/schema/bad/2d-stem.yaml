components: {Living: {}}
